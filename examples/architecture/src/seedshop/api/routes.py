from seedshop.orders.placing import place


def post_order(basket):
    return {"order": place(basket)}
