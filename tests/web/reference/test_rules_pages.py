"""The look-up, in a campaign."""


def test_a_campaign_of_one_game_finds_only_its_rules(group):
    def found(words):
        page = group.gm.page("/rules", q=words).text
        return [title for title in ("Open Legend", "World Tree") if f"· {title}</span>" in page]

    assert found("initiative") == ["Open Legend", "World Tree"]
    group.gm.do({"type": "choose-games", "games": ["world-tree"]})
    assert (found("initiative"), found("Knockdown")) == (["World Tree"], [])
    assert "source=Open" not in group.gm.page("/rules").text
    group.gm.do({"type": "choose-games", "games": ["open-legend"]})
    assert found("initiative") == ["Open Legend"]
    assert "source=Open" in group.gm.page("/rules").text
