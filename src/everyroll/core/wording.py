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


def precisely(chance: float) -> str:
    """For a chance that was asked for by name: a rare one reads as 1 in so many."""
    if 0 < chance < 0.001:
        return f"1 in {1 / chance:,.0f}" if chance > 1e-12 else f"{chance:.1e}"
    return percent(chance) if chance == 0 or chance > 0.9999 else f"{chance:.2%}"
