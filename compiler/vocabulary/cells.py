"""Phrases for cells and their tokens. A place is a list of cells, and a trait tests IT."""

from functools import partial

from sgc.compiler.vocabulary.common import change, free_verb, timing
from sgc.compiler.vocabulary.entry import DOER, HELPS, IT, Entry, PieceScope, Sort
from sgc.compiler.vocabulary.terms import YOU, Exists, Where, all_of, get, negate, op, the
from sgc.compiler.vocabulary.worths import edge, worth
from sgc.runtime.model.terms import Deed
from sgc.runtime.outlook import Good

place = partial(Entry, sort=Sort.PLACE)
number = partial(Entry, sort=Sort.NUMBER, scope=PieceScope.MAP)
condition = partial(Entry, sort=Sort.CONDITION, scope=PieceScope.MAP)
trait = partial(Entry, sort=Sort.TRAIT, scope=PieceScope.MAP)
of_tokens = partial(
    timing, subject="", scope=PieceScope.MAP, recorded=False, offers={"cell": "cell"}
)
cell_verb = partial(free_verb, scope=PieceScope.MAP)

# The dead count for as long as they keep their cell, which is while their skills run.
STOOD_ON = op.cells_under(Where(the.near, get.pieces(YOU), the.piece))
LYING = op.tokens_on(the.tokens, the.place)
ON_YOUR_TURN = "战略回合限一次，"
LAID = f"{ON_YOUR_TURN}在一个相邻的格子上放置一枚“旗”，"
HIDDEN = f"{ON_YOUR_TURN}在一个相邻的格子上暗置一枚“伏”，"

# A bot cannot tell what new terrain will do, so it counts about what a first token does.
_RESHAPING = 2

# fmt: off
ENTRIES = (
    place("named_cell", "cell", "{cell}", op.list(the.cell), "b2",
          "地图上的一格：左下角是a1，向右是b1，向上是a2。"),
    place("that_cell", "", "该格子", None, f"{ON_YOUR_TURN}选择一个相邻的空格子，移动至该格子",
          "前文选定、放了标记或改了地形的格子；在时机里是进入或离开的那一格。", refers="cell"),
    place("former_cell", "", "移动前所在的格子", None, "当你移动后，你可以退回移动前所在的格子",
          "用在移动、进入或离开的时机里：它是从哪一格来的。", refers="origin"),
    place("this_terrain", "", "此地形", None, "当一名角色进入此地形后，其获得一枚“泥”标记",
          "只用在“地形”里；分属双方的地形，指同一方的那些格子。", refers="terrain"),
    place("cell_of", "piece@near", "{piece}所在的格子", STOOD_ON, "你所在的格子",
          "它正站着的那一格；待命时没有。"),
    place("where_is", "piece@near", "{piece}", STOOD_ON, "与敌军相邻的格子",
          "说远近时，一名角色就代表它站的格子；有几名则看最近的。"),
    place("any_cell", "", "格子", op.every_cell(YOU), "格子", "地图上的任何一格，不论有没有人。"),
    place("terrain_cells", "side terrain", "[{side}]{terrain}格子",
          op.cells(YOU, the.terrain, side=the.side), "敌方城池",
          "现在是这种地形的格子；只有“分属双方”的地形才分己方、敌方。"),
    place("beside", "piece direction:word", "{piece:de}{direction}",
          op.beside(the.piece, the.direction), "你的前方",
          "紧挨着它的一格；朝它的对方是前，朝它自己一方是后。"),
    place("terrain_beside", "piece direction:word terrain",
          "{piece:of}{direction}的{terrain}格子",
          op.beside(the.piece, the.direction, terrain=the.terrain), "你前方的海洋格子",
          "紧挨在它前方或后方的一格，而且得是这种地形。"),
    place("either_cells", "left right", "{left}或{right}", op.either_cells(the.left, the.right),
          "陆地或海洋", "两边的格子都算。"),
    place("such_cells", "limit:test@cell place", "{limit}{place}",
          Where(the.cell, the.place, the.limit), "与海洋相邻的陆地",
          "修饰可以连写几个，都要符合。"),
    place("some_cells", "count place", "{count}个{place}", None,
          f"{ON_YOUR_TURN}移动至一个相邻的格子",
          "在动作里由做动作的角色挑；在条件里是至少这么多个。"),
    place("up_to_cells", "count place", "至多{count}个{place}", None,
          f"{ON_YOUR_TURN}在至多两个相邻的格子上放置一枚“旗”", "至少挑一个，对每一个各做一遍。"),
    place("all_cells", "place", "所有{place}", None,
          f"{ON_YOUR_TURN}在所有相邻的格子上放置一枚“旗”", "不用挑，符合的格子全都算上。"),

    place("empty_cell", "", "{/非}空", op.is_empty(YOU, IT),
          f"{ON_YOUR_TURN}移动至一个相邻的空格子", "上面没有角色；有标记也算空。"),
    place("other_cell", "", "其他", negate(op.compare(IT, "为", get.cell(the.topic))),
          f"{ON_YOUR_TURN}移动至其他陆地", "除去做动作的角色所在的那一格。"),
    place("cell_near", "anchor", "与{anchor}相邻的", op.is_near(YOU, IT, the.anchor),
          "与敌军相邻的格子", "有公共边，斜对角不算；没写与谁，就是做动作的角色。"),
    place("cell_steps", "anchor operator count", "与{anchor}相距{operator}{count}格的",
          op.compare(op.steps_from(YOU, IT, the.anchor), the.operator, the.count),
          "与敌方主公相距三格以内的格子", "横竖相加的格数，不管地形和阻挡；“以内”包括起点。"),
    place("cell_in_line", "anchor line:word", "与{anchor}{line}的",
          op.in_line(YOU, IT, the.anchor, the.line), "与己方主公同一行的格子",
          "行是东西向的一排，列是南北向的；包括那一格本身。"),
    place("cell_with", "tokens", "{有/没有}{tokens}的", op.is_in(IT, op.cells_with(the.tokens)),
          "没有标记的格子", "上面至少有一枚这样的标记。"),
    place("cell_under", "piece@near", "{有/没有}{piece}的", op.is_in(IT, STOOD_ON),
          "有己方武将的格子", "这样的角色正站在上面。"),
    place("cell_held", "piece@near", "{piece}占领的", op.is_in(IT, STOOD_ON), "己方占领的格子",
          "正有这样的角色站着；自己的空城池不算占领。"),
    place("cell_among", "place", "地形{为/不为}{place}的", op.is_in(IT, the.place),
          "地形不为海洋的格子", "按地形挑格子；也可以说“非海洋的格子”。"),
    place("cell_of_side", "side", "{side}的", op.is_in(IT, op.cells_of_side(YOU, the.side)),
          "己方的格子", "属于这一方的格子，如它的城池和宫殿。"),

    place("those_tokens", "", "这些标记", None,
          f"{LAID}你的下个战略回合结束时，移去这些标记", "前面放置的那几枚。", refers="tokens"),
    place("named_tokens", "side name:token", "[{side}的]{name}",
          op.tokens(YOU, the.name, side=the.side, sees_all=the.sees_all),
          f"{LAID}若地图上有己方的“旗”，获得一个行动点",
          "格子上叫这个名字的标记；对方暗置而你没看过的不算。"),
    place("any_tokens", "side face_down:flag", "[{side}的][{face_down}的]标记",
          op.tokens(YOU, side=the.side, face_down=the.face_down), "没有敌方的暗置的标记的格子",
          "格子上的任何标记，不论名字；属于放置它的角色那一方。"),

    cell_verb("lay_tokens", "place:cells count name:token", "在{place}上放置{count}枚{name}",
              op.lay_tokens(DOER, the.place, the.name, the.count),
              f"{ON_YOUR_TURN}在你所在的格子上放置一枚“旗”",
              "双方都看得见；不挡路，可以叠放，放置者死后还在。", gives="tokens", on_cells=HELPS,
              worth=worth(Good.TOKEN)),
    cell_verb("hide_tokens", "place:cells count name:token", "在{place}上暗置{count}枚{name}",
              op.lay_tokens(DOER, the.place, the.name, the.count, face_down=True),
              HIDDEN[:-1], "对方看得见那里有一枚你的标记，但不知道是什么。", gives="tokens",
              worth=worth(Good.TOKEN)),
    cell_verb("take_tokens", "place:cells count tokens", "移去{place}上的[{count}枚]{tokens}",
              op.take_tokens(DOER, LYING, the.count), f"{LAID}移去该格子上的一枚“旗”",
              "不写几枚就是全部，暗置的先亮出；连格子也不写，则是该格子上的一枚。", able=LYING,
              gives="count", worth=edge(0.3)),
    cell_verb("carry_tokens", "place:cells count tokens destination:cells",
              "将{place}上的{count}枚{tokens}移动至{destination}",
              op.carry_tokens(DOER, LYING, the.count, the.destination),
              f"{LAID}将该格子上的一枚“旗”移动至你所在的格子", "正反面、归属和效果都不变。",
              able=LYING, gives="count", on_cells=HELPS, worth=edge(0.5)),
    cell_verb("look_at_tokens", "place:cells tokens", "观看{place}上的{tokens}",
              op.look_at_tokens(DOER, LYING), f"{HIDDEN}令敌方主公观看地图上的标记",
              "它那一方从此知道这些暗置的标记是什么。", able=op.unseen_tokens(DOER, LYING),
              worth=edge(0.8)),
    cell_verb("turn_up_tokens", "place:cells tokens", "翻开{place}上的{tokens}",
              op.turn_up_tokens(DOER, LYING), f"{HIDDEN}翻开该格子上的标记",
              "暗置的标记改为双方都看得见；效果不变。",
              able=Exists(the.token, LYING, get.face_down(the.token)), worth=edge(0.8)),
    cell_verb("pick_cells", "place:cells", "选择{place}", the.place,
              f"{ON_YOUR_TURN}选择一个空格子，本战略回合该格子不能通行",
              "只挑格子，不做别的；后文用“该格子”指它。"),
    cell_verb("reshape", "place:cells terrain", "将{place}变为{terrain}",
              op.reshape(DOER, the.place, the.terrain, duration=the.duration),
              f"{ON_YOUR_TURN}将一个相邻的陆地变为海洋，直到你的下个战略回合开始",
              "不写期限就是整局，上面的角色和标记不动；分属双方的地形归做动作的一方。",
              able=op.can_reshape(DOER, the.place, the.terrain), lasts=True,
              worth=edge(_RESHAPING)),
    change("becomes", "place:cells terrain", "{place}变为{terrain}",
           op.reshape(DOER, the.place, the.terrain, duration=the.duration),
           f"{ON_YOUR_TURN}选择一个相邻的陆地，该格子变为海洋", "同“将……变为……”。",
           scope=PieceScope.MAP, able=op.can_reshape(DOER, the.place, the.terrain), lasts=True,
           worth=edge(_RESHAPING, "you")),
    change("change_durability", "place:cells sign:operator count", "{place}的耐久值{sign}{count}",
           op.change_durability(DOER, the.place, op.signed(the.sign, the.count)),
           f"{ON_YOUR_TURN}令己方宫殿的耐久值+1", "只对本来有耐久值的地形有效；最少是0，没有上限。",
           scope=PieceScope.MAP, able=op.fortified(YOU, the.place),
           worth=worth(Good.WALLS, 1, "you")),

    of_tokens("token_laid", "place@cell tokens:tokenlike@token", "{place}上被放置{tokens}", None,
              f"{LAID[:-1]}；当陆地上被放置“旗”后，你可以移动一格",
              "不论是谁放的，每枚一次；“该格子”是它所在的那一格。", deeds=(Deed.TOKEN_LAID,)),
    of_tokens("token_taken", "place@cell tokens:tokenlike@token", "{place}上的{tokens}被移去", None,
              f"{LAID}移去这些标记；当陆地上的“旗”被移去后，你可以移动一格",
              "不论是谁移去的，每枚一次；“该格子”是它原来所在的那一格。",
              deeds=(Deed.TOKEN_TAKEN,)),

    number("cell_count", "place", "{place}数", op.size(the.place), "己方占领的格子数",
           "这样的格子有几个；可以写“多于对方”来比同一种格子。"),
    number("token_count", "place tokens", "{place}上的{tokens}数", op.size(LYING),
           "地图上的标记数", "这些格子上一共有几枚。"),
    number("durability_of", "place", "{place}的耐久值", op.durability(YOU, the.place),
           "你所在的格子的耐久值", "剩下的耐久值；没有耐久值的地形是0。"),
    number("steps_between", "piece anchor", "{piece}与{anchor}相距的格数",
           op.steps_from(YOU, get.cell(the.piece), the.anchor), "你与敌方主公相距的格数",
           "横竖相加的格数；后者有几处则看最近的。"),

    condition("cells_exist", "place", "{有/没有}{place}", the.place, "有空的己方城池",
              "这样的格子至少有一个。"),
    condition("tokens_on", "place tokens", "{place}上{有/没有}{tokens}", LYING,
              "你所在的格子上没有标记", "这些格子里至少一个上面有。"),
    condition("piece_on", "place piece@near", "{place}上{有/没有}{piece}",
              Exists(the.cell, the.place, op.is_in(the.cell, STOOD_ON)), "你的前方上没有敌军",
              "这样的角色正站在上面。"),
    condition("occupies", "piece@near place", "{piece}{/未}占领{place}", None, "己方占领一个陆地",
              "这些角色正站在那么多个这样的格子上；写“己方”包括主公，写“武将”不包括。"),
    condition("has_path", "anchor place avoided",
              "{anchor}与{place}之间{有/没有}[不经过{avoided}的]通路",
              op.has_path(YOU, the.anchor, the.place, avoided=the.avoided),
              "你与己方城池之间有不经过敌军的通路",
              "一格接一格连得到，避开不能进入和不能穿过的；没写避开的角色不挡路。"),
    condition("held_for", "count condition", "连续{count}个战略回合{condition}", None,
              "若连续两个战略回合己方占领一个敌方城池，你获胜",
              "在己方连续这么多个战略回合结束时成立，其间没有中断；只用于“若……，你获胜”。"),

    trait("allied_generals", "", "友军武将",
          all_of(op.is_ally_of(IT, YOU), negate(get.is_lord(IT))),
          f"{ON_YOUR_TURN}与一名友军武将交换位置", "己方除你和主公以外的角色。",
          scope=PieceScope.FIGHT),
    trait("steps_off", "anchor operator count", "与{anchor}相距{operator}{count}格",
          op.compare(op.steps_from(YOU, get.cell(IT), the.anchor), the.operator, the.count),
          "与你相距两格以内", "在地图上横竖相加的格数，不管中间有没有人。"),
    trait("in_line", "anchor line:word", "{与/不与}{anchor}处于{line}",
          op.in_line(YOU, get.cell(IT), the.anchor, the.line), "与你处于同一列",
          "站在同一排或同一列上，不管中间有没有人。"),
    trait("fighting_with", "piece@near", "{与/不与}{piece}交战",
          all_of(get.fighting(IT), Exists(the.near, op.at_hand(YOU),
                                          all_of(op.is_enemy_of(the.near, IT), the.piece))),
          "与你交战", "两人都在遭遇战中，而且分属两方。", scope=PieceScope.FIGHT),
)
# fmt: on
