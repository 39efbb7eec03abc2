def clamp(value, low, high):
    return max(low, min(value, high))


def discounted(price, percent):
    return price * (100 - percent) / 100


def shipping(weight):
    return 4 + 2 * weight
