"""Marks a test with the cards that it is a scenario for."""


def about(*names):
    def mark(test):
        test.cards = names
        return test

    return mark
