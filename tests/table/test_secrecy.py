"""Whatever is hidden from a seat can be changed, and that seat is sent the very same messages."""

from random import Random

import pytest

from sgc.compiler.apps.playing.saves import HUMAN
from sgc.runtime.model.secrecy import knows_general, knows_role, sees_card, sees_token
from sgc.runtime.views.aliases import Aliases
from tests.helpers.sitting import (
    CAST,
    JIN,
    Clicker,
    Page,
    asked,
    built,
    deal,
    edit,
    open_table,
    pass_until,
    play_on,
)


def since(page, mark):
    return page.messages[mark:]


def rotate(things, *fields):
    values = [[getattr(one, name) for name in fields] for one in things]
    for thing, new in zip(things, values[1:] + values[:1], strict=True):
        for name, value in zip(fields, new, strict=True):
            setattr(thing, name, value)


def scramble(game, seat, kept=()):
    """All but the `kept` cards, which are about to be seen."""
    closed = [x for x in game.cards if not sees_card(seat, x) and x not in game.shown[seat]]
    closed = [one for one in closed if one not in kept]
    places = [(card.zone, card.zone.cards.index(card)) for card in closed if not card.face_down]
    cards = [zone.cards[index] for zone, index in places]
    for (zone, index), card in zip(places, Random(0).sample(cards, len(cards)), strict=True):
        zone.cards[index], card.zone = card, zone
    rotate([one for one in game.pieces if not knows_role(seat, one)], "role", "side", "first_side")
    for side in game.sides if game.content.table else ():
        side.pieces[:] = [one for one in game.pieces if one.side is side and one.alive]
    rotate([one for one in game.pieces if one.alive and not knows_general(seat, one)], "cell")
    for token in getattr(game.mode, "tokens", ()):
        if not sees_token(seat, token):
            token.name += "改"
            token.run.finish()


def test_hands_roles_and_the_deck_of_a_seated_game_do_not_show(sit):
    def change_the_rest(game):
        held = [card for piece in game.pieces for card in piece.hand.cards]
        scramble(game, 0, [*held, *game.deck.cards[:2]])

    runs, roles, answerable = [], [], []
    for hand in ("闪 无懈可击 杀 桃", "顺手牵羊 火攻 过河拆桥 五谷丰登"):
        table, *pages = sit(4)
        me = pages[0]
        hands = {"路人甲": hand, "路人乙": "闪", "路人丙": hand.split()[0]}
        deal(table, {"百事": "杀 南蛮入侵 无中生有 决斗 桃", **hands}, top="闪 闪")
        edit(table, change_the_rest if runs else id)
        watcher, mark = Page(table, []), len(me.messages) - 1
        # Whether 百事9 goes on to ask for a card depends on the other's hand.
        for words in ("百事9 路人甲", "使用【杀 路人丙", "百事3", "百事7"):
            me.pick(*words.split())
            me.do("cancel")
        for words in ("无中生有", "使用【杀 路人甲", "南蛮入侵", "决斗 路人甲"):
            me.play(*words.split())
            pass_until(pages, me, "PLAY")
        assert me.piece("路人甲")["hp"] == 1
        runs.append((since(me, mark), watcher.messages, Page(table, [0]).messages))
        roles.append(pages[1].piece("路人甲")["role"])
        prompts = [one["prompt"] for one in pages[1].messages if one["prompt"]]
        answerable.append(
            {x["card"]["name"] for one in prompts for x in one["options"] if x["card"]}
        )
    assert answerable == [{"闪", "无懈可击", "杀"}, set()] and roles[0] != roles[1]
    assert runs[0] == runs[1]


def on_the_map(tables):
    """North has laid a trap and placed two generals face down, and south is to move."""
    generals = {0: ["百事", "贾充", "王濬", "走卒"], 1: ["司马炎", "马隆", "羊祜", "杜预"]}
    table = tables(open_table(built(text=CAST, roots=(JIN,)), [HUMAN] * 2, 1, generals))
    pages = south, north = Page(table, [0]), Page(table, [1])
    pass_until(pages, north, "STRATEGY")
    edit(table, lambda game: setattr(game.mover, "points", 9))
    north.play("放置马隆于 b5")
    north.play("马隆 b5 -> b4")
    north.play("磁石", "b3")
    north.play("放置羊祜于 d5")
    pass_until(pages, south, "STRATEGY")
    edit(table, lambda game: setattr(game.mover, "points", 9))
    return table, south, north


def test_face_down_generals_and_tokens_do_not_show(tables):
    runs, truths = [], []
    for is_changed in (False, True):
        table, south, north = on_the_map(tables)
        edit(table, lambda game, is_changed=is_changed: is_changed and scramble(game, 0))
        watcher, mark = Page(table, []), len(south.messages) - 1
        south.play("放置走卒于 b1")
        south.play("走卒 b1 -> b2", "保持暗置")
        south.pick("走卒 b2 -> b3", "明置，", "a3")
        south.do("cancel")
        south.play("放置王濬于 d1")
        pass_until([south, north], north, "STRATEGY")
        north.play(" d5 -> d4")
        pass_until([south, north], south, "STRATEGY")
        runs.append((since(south, mark), watcher.messages))
        view = north.state["view"]
        truths.append(({x["cell"]: x["name"] for x in view["pieces"]}, view["map"]["tokens"]))
    assert truths[0][0]["d4"] != truths[1][0]["d4"] and truths[0][1] != truths[1][1]
    assert runs[0] == runs[1]
    assert south.state["view"]["map"]["tokens"] == [
        {"cell": "b3", "side": 1, "name": None, "face_down": True}
    ]


def test_the_first_of_the_generals_on_standby_is_not_the_first_that_was_picked(tables):
    table, *_ = on_the_map(tables)

    def firsts(game, _):
        unknown = [one for one in game.pieces if not knows_general(1, one)]
        names = (Aliases(game, seed).of(1) for seed in range(20))
        return {x.label for aliases in names for x in unknown if aliases[x.number] == "u0"}

    assert table.inspect(firsts).result() == {"贾充", "王濬", "走卒"}


def test_a_scouted_general_and_changed_terrain_are_shown(tables):
    table, south, north = on_the_map(tables)

    def lead_up(game):
        for piece in game.pieces:
            piece.cell = {"贾充": "d4", "王濬": "e3"}.get(piece.label, piece.cell)

    edit(table, lead_up)
    [hidden] = (one for one in south.state["view"]["pieces"] if one["cell"] == "d5")
    assert (hidden["name"], hidden["hp"], hidden["skills"]) == (None, None, [])
    south.pick("刺探")
    assert "羊祜" not in str(south.prompt)
    south.do("confirm")
    assert south.piece("羊祜")["id"] == hidden["id"] and not south.piece("羊祜")["face_up"]
    south.play("烧锁", "e4")
    assert north.state["view"]["map"]["patches"] == [
        {"cell": "e4", "terrain": "陆地", "side": None}
    ]


@pytest.mark.parametrize(("mode", "seed"), [(m, s) for m in (None, "身份局") for s in range(3)])
def test_at_any_point_of_a_game_nothing_differs_until_something_is_shown(tables, mode, seed):
    """Only a new line of the log, or a card in the discard pile, may tell the two apart."""
    game = built(mode, 4, CAST) if mode else built(text=CAST, roots=(JIN,))
    runs = []
    for is_changed in (False, True):
        table = tables(open_table(game, [HUMAN] * game.seats, seed))
        pages, clicker = [Page(table, [seat]) for seat in range(game.seats)], Clicker(seed, 0.3)
        me = pages[0]

        def is_time(me=me):
            is_free = me.prompt and me.prompt["question"] in ("PLAY", "STRATEGY")
            return is_free and not me.prompt["draft"] and len(me.log) > 25 + 10 * seed

        play_on(pages, clicker, is_time)
        edit(
            table,
            lambda game, is_changed=is_changed: (
                is_changed and scramble(game, 0, game.deck.cards[:8])
            ),
        )
        mark = len(me.messages) - 1
        for _ in range(60):
            if (page := asked(pages)) is me:
                clicker.click(me)
            elif page:
                page.do("pick", options=[page.prompt["options"][-1]["id"]], sure=True)
        runs.append(since(me, mark))
    pairs = list(zip(*runs, strict=False))
    same = next((n for n, (one, other) in enumerate(pairs) if one != other), len(pairs))
    assert same >= 5
    for one, other in pairs[same : same + 1]:
        # At the end of a fight, hands go to the discard pile without a word.
        assert (one["log"], one["view"]["discard"]) != (other["log"], other["view"]["discard"])


def test_a_hot_seat_shows_a_hand_only_once_its_curtain_is_lifted(sit):
    table, *pages = sit(2)
    for page in pages:
        page.link.close()
    deal(table, {"百事": "杀 桃", "路人甲": "酒"})
    both = Page(table, [0, 1])

    def hands():
        return [len(one["hand"]) for one in both.state["view"]["pieces"]]

    assert both.state["curtain"]["seat"] == 0 and hands() == [0] * 4 and not both.prompt
    assert both.refusal("uncover", seat=1) == "stale" and both.refusal("undo", seq=1) == "forbidden"
    both.do("uncover", seat=0)
    assert hands() == [2, 0, 0, 0]
    both.play("使用【杀", "路人甲")
    # It has no 闪, and gets the screen all the same.
    assert both.state["curtain"]["seat"] == 1 and hands() == [0] * 4
    assert all("张牌" in line for line in both.log if "起始手牌" in line)
    both.do("uncover", seat=1)
    assert both.prompt["idle"] and hands() == [0, 1, 0, 0]


def test_nobody_is_asked_for_nothing_where_there_is_nobody_to_hide_it_from(sit):
    table, *pages = sit(2)
    for page in pages:
        page.link.close()
    deal(table, {"百事": "杀 桃", "路人甲": "酒"})
    solo = Page(table, [0, 1], curtain=False)
    solo.play("使用【杀", "路人甲")
    assert solo.prompt["question"] == "PLAY" and solo.piece("路人甲")["hp"] == 3
