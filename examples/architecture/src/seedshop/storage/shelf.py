STOCK = {"runner bean": 40, "sweet pea": 12}


def take(packet):
    STOCK[packet] -= 1
    return packet
