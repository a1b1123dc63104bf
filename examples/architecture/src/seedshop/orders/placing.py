from seedshop.storage.shelf import take


def place(basket):
    return [take(packet) for packet in basket]
