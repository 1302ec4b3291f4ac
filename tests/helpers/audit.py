"""Plays random games while checking what must hold at every step of every game."""

from collections import Counter
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache

from sgc.compiler.backends.python.loader import load
from sgc.compiler.pipeline import compile_paths
from sgc.runtime import Question, RandomBot
from sgc.runtime.errors import EndlessLoop
from sgc.runtime.game import Game, play_out
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.decisions import card_view
from sgc.runtime.model.pool import Pool
from sgc.runtime.model.secrecy import log_line
from sgc.runtime.model.terms import Stat, Tag
from tests.helpers.support import JIN, bundled, table

ACTS = ("发动", "使用", "打出", "移动至", "放置于", "撤退", "加入遭遇战", "触发")
LOOKS = ("{}观看{}的武将牌", "{}观看{}上的{}")


class AuditedGame(Game):
    """Every action writes to the log, so that is where the checks hook in."""

    def __init__(self, content, seed):
        players = [Auditor(self, RandomBot(f"{seed} {side}")) for side in (0, 1)]
        super().__init__(content, players, Dealer(seed), keep_log=False)
        self.ended = self.had_more_room = False
        # By side, the pieces and tokens whose faces it has seen. The game's own record is not used.
        self.learnt = (set(), set())
        self.layers = set()

    def note(self, template, *things, only=None):
        assert not self.ended, f"something happened after the game was decided: {template}"
        self.ended = self.over
        if any(act in template for act in ACTS) and things and things[0] in self.pieces:
            # Of a dead piece's skills, only a death skill works, and what its tokens have set up.
            lingers = things[0].on_map or things[0] in self.layers
            assert things[0].alive or ("发动" in template and lingers), template
        if template in LOOKS:
            self.learnt[things[0].controller].add(things[-1])
        self.check()
        for token in (one for one in self.mode.tokens if one in things):
            for side, learnt in enumerate(self.learnt):
                assert (token.name in log_line(template, things, side)) == (token in learnt)

    def check(self):
        self._check_ground()
        zones = [self.deck, self.discard, self.processing, self.removed]
        zones += [z for p in self.pieces for z in p.zones]
        placed = [card for zone in zones for card in zone.cards if card.zone is zone]
        assert (
            len(placed) == len(set(placed)) == len(self.cards) == sum(len(z.cards) for z in zones)
        )
        cells = [piece.cell for piece in self.pieces if piece.cell]
        assert len(cells) == len(set(cells))
        for side in self.sides:
            on_map = sum(general.on_map for general in side.generals)
            assert on_map <= self.rules.generals_on_map or self.had_more_room
            assert sum(piece.is_lord for piece in side.pieces) <= 1
            assert side.points >= 0
        for piece in self.pieces:
            if piece.fighting:
                assert piece.alive and piece.face_up and piece.on_map and self.encounter
            elif piece.alive:
                assert not any(zone.cards for zone in piece.zones)

    def _check_ground(self):
        state = self.mode
        self.had_more_room |= Stat.ROOM in self.listeners.awake
        self.layers.update(one.owner for one in state.tokens)
        assert len(state.tokens) == len(set(state.tokens))
        assert all(one.cell in state.board.cells and not one.run.is_over for one in state.tokens)
        for cell, points in state.durability.items():
            terrain = state.ground.at(cell)
            assert points >= 0 and (terrain.durability != 0 or terrain.is_throne or points == 0)
        for side, learnt in zip(self.sides, self.learnt, strict=True):
            assert all(piece.side is side for piece in side.pieces)
            learnt.update(one for one in self.pieces if one.face_up or one.side is side)
            learnt.update(t for t in state.tokens if not t.face_down or t.owner.side is side)


class Auditor:
    def __init__(self, game, bot):
        self.game, self.bot = game, bot

    def choose(self, decision):
        game = self.game
        assert not game.over
        assert decision.options and len(set(decision.options)) == len(decision.options)
        if decision.piece is not None:
            piece = game.pieces[decision.piece]
            assert piece.controller == piece.side.index == decision.side
            assert piece.alive or piece.on_map
        if decision.question in (Question.PLAY, Question.STRATEGY):
            assert not game.processing.cards
        game.check()
        check_secrets(game, decision)
        return self.bot.choose(decision)


def check_secrets(game, decision):
    """The view must stay the same when everything hidden from the side is changed."""
    shown = list(game.shown[decision.side])
    enemies = game.sides[decision.side].opponent.pieces
    hidden = [card for enemy in enemies for card in enemy.hand.cards] + game.deck.cards
    hidden += [card for enemy in enemies for card in enemy.piles.cards if card.face_down]
    hidden = [
        card for card in hidden if card not in shown and not (card.is_random_event or card.exposed)
    ]
    learnt = game.learnt[decision.side]
    masked = [enemy for enemy in enemies if enemy not in learnt]
    tokens = [token for token in game.mode.tokens if token not in learnt]

    if decision.question is Question.CARD:
        public = [card_view(card) for card in game.cards if card not in set(hidden)]
        assert all(option.card in public for option in decision.options if option.card)

    before = decision.view()
    # What it has once seen, it is shown for good.
    assert all(one.name for one in before.pieces if game.pieces[one.number] in learnt)
    assert [bool(one.name) for one in before.tokens] == [one in learnt for one in game.mode.tokens]
    kept = [(thing, dict(vars(thing))) for thing in hidden + tokens]
    faces = [(one, one.general, one.label, one.hp, one.max_hp) for one in masked]
    for token in tokens:
        token.name = "?"
    for card in hidden:
        card.printed, card.printed_suit, card.rank = game.content.events[0], "?", 99
    for enemy in masked:
        enemy.general, enemy.label = replace(enemy.general, name="?", hp=99), "?"
        enemy.hp = enemy.max_hp = 99
    after = decision.view()
    for thing, attributes in kept:
        vars(thing).update(attributes)
    for enemy, *face in faces:
        enemy.general, enemy.label, enemy.hp, enemy.max_hp = face
    assert before == after


def audited_games(content, seeds):
    """How often each skill, card and event fired."""
    fired = Counter()
    for seed in seeds:
        try:
            fired.update(play_out(AuditedGame(content, seed)).fired)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    return fired


def names_in(program):
    skills = [skill.source.name for general in program.generals for skill in general.skills]
    return skills + [card.source.name for card in program.cards + program.events]


def with_skills(generals, skills):
    return Pool(replace(one, skills=(*one.skills, *skills)) for one in generals)


def crowded(content, skills, **rules):
    """A copy in which every general has these skills too, one of each name."""
    found, extra = copy(content), {one.name: one for one in skills}.values()
    found.pool = with_skills(content.generals.values(), extra)
    found.generals, found.rules = found.pool.generals, replace(content.rules, **rules)
    return found


def play_with(content, skills, seed, audited=True):
    """A short game in which every general has these skills too. Returns what fired."""
    bots = [RandomBot(f"{seed} {side}") for side in (0, 1)]
    game = AuditedGame(content, seed) if audited else Game(content, bots, Dealer(seed), False)
    game.rules = replace(game.rules, max_strategic_turns=60, max_rounds=2)
    game.pool = with_skills(list(content.generals.values())[:16], skills)
    # Skills picked by chance may set each other off for ever, and the guard is right to say so.
    with suppress(EndlessLoop):
        play_out(game)
    return game.fired


@cache
def mixed_program():
    """The bundled game with the standard generals, and the cards that it replaces as well."""
    program, standard = bundled().program, table("身份局")[0]
    # Several share a name with one of the map's, and the 主公技 would make them lords there.
    guests = [
        replace(
            one,
            source=replace(
                one.source, name=f"标{one.source.name}", skills=[s.source for s in skills]
            ),
            skills=skills,
        )
        for one in standard.generals
        for skills in [[skill for skill in one.skills if Tag.LORD not in skill.tags]]
    ]
    program = replace(
        program, packs=program.packs | standard.packs, generals=program.generals + guests
    )
    originals = [
        replace(row, name=row.original) for row in program.deck if row.name != row.original
    ]
    return replace(program, deck=program.deck + originals)


@cache
def mixed_content():
    return load(mixed_program())


@cache
def jin_content():
    """The example expansion, with all six of its generals' skills on every general."""
    content = load(compile_paths([JIN]).program)
    skills = [s for one in content.generals.values() if one.faction == "晋" for s in one.skills]
    skills = [one for one in skills if Tag.LORD not in one.tags]
    others = [one for one in content.generals.values() if one.faction != "晋"]
    content.pool = with_skills(others, skills)
    content.generals = content.pool.generals
    return content
