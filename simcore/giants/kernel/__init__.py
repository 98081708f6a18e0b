"""The compiled kernel of Assault of the Giants. It imports nothing from the project but `simcore.kernel`."""
