DEAD = []


def is_alive(n):
    return n not in DEAD
