def ids(plan):
    return [item.id for item in plan.items]
