"""The optimiser of a network's layer."""

import numpy as np

from simcore.training.networks import Matrix

MOMENTUM, MEMORY = 0.9, 0.99  # the decay of the mean gradient, and of its squares
STEPS_A_BASIS = 40
DAMPING = 1e-3  # of the mean spread, for a direction that has had no gradient


class Soap:
    """Adam in the eigenvectors of a matrix's gradients (SOAP; Vyas and others, 2024).

    It suits inputs that are counts, which are far from 0 and rise and fall together.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.mean, self.squares = np.zeros((2, *shape), np.float32)
        self.products = [np.zeros((size, size), np.float32) for size in shape]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in shape)
        self.steps = 0

    def direction(self, gradient: Matrix) -> Matrix:
        for product, side in zip(self.products, (gradient, gradient.T), strict=True):
            product += (1 - MEMORY) * (side @ side.T - product)
        if self.steps % STEPS_A_BASIS == 0:
            self._renew_bases()
        self.steps += 1
        rotated = self.left.T @ gradient @ self.right
        self.mean += (1 - MOMENTUM) * (rotated - self.mean)
        self.squares += (1 - MEMORY) * (rotated**2 - self.squares)
        spread = np.sqrt(self.squares / (1 - MEMORY**self.steps))
        spread += DAMPING * spread.mean() + np.finfo(np.float32).tiny
        direction: Matrix = self.left @ (self.mean / spread) @ self.right.T
        return direction

    def _renew_bases(self) -> None:
        left, right = (np.linalg.eigh(product.astype(float))[1].astype(np.float32) for product in self.products)
        by_left, by_right = left.T @ self.left, self.right.T @ right
        self.mean, self.squares = by_left @ self.mean @ by_right, by_left**2 @ self.squares @ by_right**2
        self.left, self.right = left, right
