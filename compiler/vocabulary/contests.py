"""Phrases for judgements and 拼点."""

from functools import partial

from sgc.compiler.vocabulary.common import (
    CHANGE,
    WHO,
    change,
    modifier,
    timing,
)
from sgc.compiler.vocabulary.entry import (
    DOER,
    EVENT,
    HARMS,
    IN_THE_FIGHT,
    REFERENT,
    Ban,
    Entry,
    Sort,
    Verb,
)
from sgc.compiler.vocabulary.terms import (
    YOU,
    all_of,
    any_of,
    get,
    negate,
    op,
    the,
)
from sgc.compiler.vocabulary.worths import LOSS, edge, worth
from sgc.runtime.model.terms import Deed, Stat
from sgc.runtime.outlook import BY_RANK, Good

_REJUDGING = LOSS + worth(Good.REJUDGE)
ON_JUDGEMENT = ((Deed.JUDGED, "前"),)
BEFORE_JUDGEMENT = ((Deed.JUDGING, "前"), (Deed.JUDGING, "时"))
BEFORE_CONTEST = ((Deed.CONTESTING, "前"), (Deed.CONTESTING, "时"))
JUDGEMENT = {"judgement": "card", "card": "card", "judging": "piece"}
CONTEST = {"card": "card", "contest": "contest", "implied piece": "opponent"}

of_rank = partial(change, needs=((Deed.RANK_SHOWN, "时"), (Deed.RANK_SHOWN, "后")))

# fmt: off
ENTRIES = (
    Verb("judge", "", "进行判定", op.judge(DOER), "进行判定",
         "翻开牌堆顶的一张牌作为结果；可被改判，之后进入弃牌堆。", gives="judgement",
         able=any_of(IN_THE_FIGHT, all_of(op.same(DOER, YOU), negate(get.alive(YOU))))),
    Verb("replace_judgement", "cards", "打出{cards}代替之",
         op.replace_judgement(DOER, the.cards, EVENT),
         "当一名角色的判定牌生效前，你可以打出一张手牌代替之",
         "打出的牌成为新的判定牌，原来的进入弃牌堆。", needs=ON_JUDGEMENT, worth=_REJUDGING,
         narrows=op.playable(DOER, the.cards)),
    Verb("swap_judgement", "cards", "打出{cards}替换之",
         op.replace_judgement(DOER, the.cards, EVENT, take=True),
         "当一名角色的判定牌生效前，你可以打出一张黑色牌替换之",
         "打出的牌成为新的判定牌，原来的归打出的角色。", needs=ON_JUDGEMENT,
         worth=_REJUDGING + edge(0.5), narrows=op.playable(DOER, the.cards)),
    Verb("substitute_judgement", "cards", "用{cards}代替判定牌",
         op.substitute_judgement(DOER, the.cards, EVENT),
         "当一名角色的判定牌生效前，你可以用牌堆顶的一张牌代替判定牌",
         "这张牌成为新的判定牌，不算打出；原来的进入弃牌堆。", needs=ON_JUDGEMENT,
         worth=_REJUDGING),
    Verb("trade_judgement", "cards", "用{cards}替换判定牌",
         op.substitute_judgement(DOER, the.cards, EVENT, take=True),
         "当一名角色的判定牌生效前，你可以用一张手牌替换判定牌",
         "这张牌成为新的判定牌，不算打出；原来的归换牌的角色。", needs=ON_JUDGEMENT,
         worth=_REJUDGING + edge(0.5)),
    Verb("judge_with", "cards", "将{cards}作为判定牌", op.put_forward(the.cards, EVENT),
         "当你即将进行判定时，你可以将一张手牌作为判定牌",
         "这次判定不翻牌堆，改用这张牌；之后仍可以被改判。", needs=BEFORE_JUDGEMENT,
         worth=LOSS + edge(0.7)),
    timing("judging", "", "即将进行判定", None, "你即将进行判定时", "判定牌还没有翻开。",
           deeds=(Deed.JUDGING,), moments="前时", recorded=False, offers={"judging": "piece"}),
    timing("judged", "", "进行{过}判定", None, "你进行判定后",
           "判定结果已经定下，不能再改；判定牌还没进入弃牌堆。", deeds=(Deed.JUDGED,),
           offers=JUDGEMENT),
    timing("judgement_holds", "kinds@card", "的[{kinds}]判定牌生效", None, "你的判定牌生效后",
           "“前”可以改判；“后”结果已定，还来得及获得判定牌。", deeds=(Deed.JUDGED,),
           moments="前时后", offers=JUDGEMENT),
    timing("any_judgement_holds", "", "判定牌生效", None, "判定牌生效前",
           "任何角色的判定牌，包括你的。", deeds=(Deed.JUDGED,), moments="前时后", subject="",
           offers=JUDGEMENT),
    Entry("judging_piece", "", "判定角色", None, "当一名角色的判定牌生效后，判定角色摸一张牌",
          "时机里进行判定的那名角色。", sort=Sort.PIECE, refers="judging"),

    Verb("contest", "cards piece", "[用{cards}]与{piece}拼点",
         op.contest(DOER, the.piece, cards=the.cards), "与一名敌军拼点",
         "各出一张手牌比点数，大的赢；相同则都没赢，没手牌不能拼。",
         able=op.can_contest(DOER, the.piece), on_object=HARMS, gives="contest",
         worth=worth(Good.CARDS, -1, "doer", BY_RANK) + worth(Good.CARDS, -1, "piece", BY_RANK)),
    Verb("contest_each_other", "", "互相拼点", op.contest_between(DOER),
         "出牌阶段限一次，令两名角色互相拼点", "由行动顺序靠前的那名发起；两人都要有手牌。",
         able=all_of(get.fighting(DOER), op.compare(op.hand_size(DOER), "大于", 0)),
         on_doer=HARMS, gives="contest", together="doer", worth=worth(Good.CARDS, -1)),
    Verb("contest_with", "cards", "改为用{cards}拼点", op.put_forward(the.cards, EVENT),
         "当你即将拼点时，你可以改为用牌堆顶的一张牌拼点",
         "这次拼点不再挑手牌，改用这张牌；仍要有手牌才能拼点。", needs=BEFORE_CONTEST,
         worth=LOSS + edge(0.8)),
    of_rank("set_contest_rank", "rank:word", "令此牌的点数视为{rank}",
            op.set_rank(EVENT, op.rank_number(the.rank)), "当你的拼点牌亮出后，此牌的点数视为Q",
            "只在这次比大小时算作这个点数。", worth=edge(0.5, "you")),
    of_rank("change_contest_rank", CHANGE, "令此牌的点数{sign}{count}",
            op.change_rank(EVENT, op.signed(the.sign, the.count)),
            "当你的拼点牌亮出后，此牌的点数+2", "只在这次比大小时增减，结果不超出1到13。",
            worth=edge(0.1, "subject")),
    modifier("change_rank", f"{WHO} {CHANGE}", "{piece:de}拼点牌的点数{sign}{count}",
             op.signed(the.sign, the.count), "你的拼点牌的点数+3",
             "只在比大小时增减，结果不超出1到13。", stat=Stat.CONTEST_RANK, worth=0.1),
    modifier("fix_rank", f"{WHO} kinds@card rank:word", "{piece:de}[{kinds}]拼点牌的点数视为{rank}",
             op.minus(op.rank_number(the.rank), get.rank(get.card(EVENT))),
             "你的黑色拼点牌的点数视为Q", "只在比大小时算作这个点数，别的增减照样算。",
             stat=Stat.CONTEST_RANK, worth=0.3),
    timing("contesting", "", "即将拼点", None, "你即将拼点时",
           "它还没有挑拼点牌；发起的和被拼点的角色都算。", deeds=(Deed.CONTESTING,),
           moments="前时", recorded=False),
    timing("rank_shown", "", "的拼点牌亮出", None, "你的拼点牌亮出后",
           "两张牌都已亮出，还没有比大小，来得及改点数。", deeds=(Deed.RANK_SHOWN,),
           offers={"card": "card", "implied piece": "opponent"}),
    timing("contested", "piece@opponent", "[与{piece}]拼点", None, "你拼点后",
           "拼点牌亮出之后；发起的和被拼点的角色都算。", deeds=(Deed.CONTESTED,), offers=CONTEST),
    timing("challenging", "", "发起{过}拼点", negate(get.challenged(EVENT)), "你发起拼点后",
           "它与别人拼点，在拼点牌亮出之后；被别人拼点不算。", deeds=(Deed.CONTESTED,),
           offers=CONTEST),
    timing("challenged", "", "成为{过}拼点的目标", get.challenged(EVENT), "你成为拼点的目标后",
           "别人与它拼点，在拼点牌亮出之后；它自己发起的不算。", deeds=(Deed.CONTESTED,),
           offers=CONTEST, ban=Ban(Stat.NO_CONTEST, 0.3)),
    timing("contest_won", "piece@opponent", "[与{piece}]拼点{/没}赢", get.won(EVENT), "你拼点赢后",
           "它的拼点牌点数更大，不论是谁发起的；相同算没赢。", deeds=(Deed.CONTESTED,),
           offers=CONTEST),
    Entry("contest_tied", "", "平局", get.is_tied(REFERENT),
          "出牌阶段限一次，与一名敌军拼点，若平局，摸两张牌", "前面的拼点比成了，但双方都没赢。",
          sort=Sort.CONDITION, refers="contest"),
    Entry("contest_cards", "", "两张拼点牌", get.all_cards(REFERENT),
          "出牌阶段限一次，与一名敌军拼点，然后获得两张拼点牌", "前面的拼点里双方用的牌。",
          sort=Sort.CARDS, refers="contest"),
)
# fmt: on
