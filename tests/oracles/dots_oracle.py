"""The rules of Dots by flood fills. It shares nothing with cordon."""
FOUR_WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
EIGHT_WAYS = FOUR_WAYS + [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def other(colour):
    return "w" if colour == "b" else "b"


def neighbours(point, ways):
    return [(point[0] + dx, point[1] + dy) for dx, dy in ways]


def flood(starts, within, ways):
    reached = set(starts) & within
    waiting = list(reached)
    while waiting:
        for near in neighbours(waiting.pop(), ways):
            if near in within and near not in reached:
                reached.add(near)
                waiting.append(near)
    return reached


def is_inside(point, chain):
    """By the crossings of a ray to the right."""
    x, y = point
    return point not in chain and sum(
        (y1 > y) != (y2 > y) and (x1 if y1 == y else x2) > x
        for (x1, y1), (x2, y2) in zip(chain, chain[1:] + chain[:1])) % 2 == 1


class Field:
    def __init__(self, width, height):
        self.points = {(x, y) for x in range(1, width + 1) for y in range(1, height + 1)}
        self.edge = {(x, y) for x, y in self.points if x in (1, width) or y in (1, height)}
        self.dots, self.bases = {}, {}

    def held(self, colour):
        return {point for point, owner in {**self.dots, **self.bases}.items() if owner == colour}

    def free(self):
        return self.points - self.dots.keys() - self.bases.keys()

    def walled_regions(self, colour):
        rest = self.points - self.held(colour)
        rest -= flood(self.edge, rest, FOUR_WAYS)
        while rest:
            region = flood([min(rest)], rest, FOUR_WAYS)
            rest -= region
            yield region

    def within_chain(self, region):
        """A region, and all that it parts from the edge with the help of at most one dot."""
        inside = set(region)
        for dot in {near for point in region for near in neighbours(point, FOUR_WAYS)} - region:
            rest = self.points - region - {dot}
            inside |= rest - flood(self.edge, rest, EIGHT_WAYS)
        return inside

    def capture(self, colour):
        prey = self.held(other(colour))
        regions = [region for region in self.walled_regions(colour) if region & prey]
        for region in regions:
            self.bases.update(dict.fromkeys(self.within_chain(region), colour))

    def play(self, colour, point):
        self.dots[point] = colour
        self.capture(colour)
        self.capture(other(colour))

    def ground(self, colour):
        held = self.held(colour)
        self.bases.update(dict.fromkeys(held - flood(self.edge, held, FOUR_WAYS), other(colour)))

    def margin(self):
        return sum(1 if owner == "b" else -1 for point, owner in self.bases.items()
                   if self.dots.get(point) == other(owner))

    def close(self, colour, chain):
        assert len(set(chain)) == len(chain) and set(chain) <= self.held(colour)
        assert all(after in neighbours(point, EIGHT_WAYS)
                   for point, after in zip(chain, chain[1:] + chain[:1]))
        self.bases.update({point: colour for point in self.points if is_inside(point, chain)})

    def polish_margin(self, to_move):
        owners = dict(self.bases)
        lands = [(self.within_chain(region), colour) for colour in "bw"
                 for region in self.walled_regions(colour)]
        for land, colour in sorted(lands, key=lambda each: len(each[0])):
            owners.update(dict.fromkeys(land, colour))
        free = self.free()
        halves = sum((1 if owner == "b" else -1) *
                     (1 if point in free else 2 * (self.dots.get(point) == other(owner)))
                     for point, owner in owners.items())
        neutral_is_odd = len(free - owners.keys()) % 2 == 1
        return (halves + (neutral_is_odd == (to_move == "b"))) // 2
