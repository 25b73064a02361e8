"""Everything that can be looked up, in one shape: the catalog, the core rules and our rulings."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from string import Template

from everyroll.content.article import Article
from everyroll.content.provider import GameFiles, data_folder, toml_data
from everyroll.content.rules import Rules
from everyroll.engine.installed import Descriptor


def articles(rules: Rules) -> list[Article]:
    found = [topic for game in rules.games for topic in topics(game, rules)]
    for game, files in GameFiles.each(rules):
        packs = {
            (section, name): pack.name
            for pack in rules.packs
            if pack.game == game
            for section, entries in pack.sections.items()
            for name in entries
        }
        for section, own in files.articles(rules.games[game]):
            found.append(replace(own, source=packs.get((section, own.name), own.source)))
    return found


def articles_of(games: Collection[str], rules: Rules) -> list[Article]:
    """Without those of any other game."""
    others = sources_of(rules.games.keys() - set(games), rules) - sources_of(games, rules)
    return [article for article in articles(rules) if article.source not in others]


def sources_of(games: Collection[str], rules: Rules) -> set[str]:
    """The `source` of every article of these games."""
    titles = {game.title for name, game in rules.games.items() if name in games}
    return titles | {pack.name for pack in rules.packs if pack.game in games}


def topics(game: str, rules: Rules) -> tuple[Article, ...]:
    """Those of the game's `data/topics.toml`, if it has one."""
    files = GameFiles.of(rules, game)
    found = _topics(rules.installed.named(game), files)
    phrases = files.topic_phrases(rules.games[game])
    return tuple(_phrased(topic, phrases) for topic in found) if phrases else found


def _phrased(topic: Article, phrases: Mapping[str, str]) -> Article:
    def filled(text: str) -> str:
        return Template(text).substitute(phrases)

    facts = tuple((filled(label), filled(text)) for label, text in topic.facts)
    return replace(topic, summary=filled(topic.summary), facts=facts)


@cache
def _topics(game: Descriptor, files: GameFiles) -> tuple[Article, ...]:
    if not (data_folder(game.package) / "topics.toml").is_file():
        return ()
    data = toml_data(game.package, "topics.toml")
    return tuple(
        Article(
            row["name"],
            kind,
            game.title,
            row["summary"],
            tuple(map(tuple, row.get("table", ()))),
            tuple(row.get("also", ())),
        )
        for section, kind in files.topic_kinds.items()
        for row in data.get(section, ())
    )
