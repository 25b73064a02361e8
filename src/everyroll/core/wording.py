"""Numbers as people read them."""


def percent(chance: float) -> str:
    """To a tenth of a point, and never rounded into a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"


def advantage(net: int) -> str:
    return f"{'advantage' if net > 0 else 'disadvantage'} {abs(net)}" if net else "no advantage"
