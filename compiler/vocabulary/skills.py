"""Phrases for gaining, losing, changing and invoking skills."""

from sgc.compiler.vocabulary.common import WHO, change, free_verb, modifier, timing
from sgc.compiler.vocabulary.entry import DOER, EVENT, HARMS, HELPS, Ban, Verb
from sgc.compiler.vocabulary.terms import SELF, YOU, Exists, any_of, get, negate, op, the
from sgc.compiler.vocabulary.worths import edge
from sgc.runtime.model.terms import Deed, Stat

# A standing effect is never 发动, and so outlasts a ban on that.
IS_INVOKED = op.is_in("发动", get.classes(EVENT))

# fmt: off
ENTRIES = (
    free_verb("gain_skill", "skill:skillclass", "获得{skill}",
              op.gain_skill(DOER, the.skill, duration=the.duration), "获得〖某个技能〗",
              "已有则不变；遭遇战里得到的不带出，地图上得到的保留。", on_doer=HELPS, lasts=True,
              worth=edge(2), matters=any_of(negate(op.has_skill(DOER, get.name(the.skill))),
                             op.is_in(get.name(the.skill), get.borrowed(DOER)))),
    free_verb("lose_skill", "skill", "失去{skill}",
              op.lose_skill(DOER, the.skill, duration=the.duration), "失去此技能",
              "不再有这个技能；遭遇战里失去的，离开时还原。", able=op.has_skill(DOER, the.skill),
              on_doer=HARMS, lasts=True, worth=edge(-1.5)),
    free_verb("lose_all_skills", "", "失去所有技能", op.lose_all_skills(DOER),
              "令一名敌军失去所有技能", "现有的武将技能都失去，不含装备；离开遭遇战时还原。",
              able=get.skills(DOER), on_doer=HARMS, worth=edge(-3)),
    free_verb("lose_one_skill", "", "失去一个技能", op.lose_one_skill(DOER), "失去一个技能",
              "自己挑一个现有的武将技能失去；离开遭遇战时还原。", able=get.skills(DOER),
              on_doer=HARMS, worth=edge(-1.5)),
    Verb("invoke_skill", "skill:invocable piece", "[对{piece}]发动一次{skill}",
         op.invoke_skill(DOER, the.skill, target=the.piece),
         "发动一次〖某个技能〗", "不等它的时机就执行效果，不必拥有，也不占次数；条件和代价照常。",
         able=op.can_invoke(DOER, the.skill), on_doer=HELPS, worth=edge(1.5)),
    free_verb("reset_skill", "skill", "重置{skill}", op.reset_skill(DOER, the.skill),
              "每轮开始时，重置〖某个技能〗",
              "这个技能的已用次数清零，限定技也能再发动；阴阳不变。", on_doer=HELPS, worth=edge(2),
              matters=op.can_reset(DOER, the.skill)),
    change("reset_own_skill", "skill", "令{skill}视为未发动过", op.reset_skill(YOU, the.skill),
           "当你受到伤害后，〖某个技能〗视为未发动过", "同“重置”，重置的是你的这个技能。",
           worth=edge(2, "you"), matters=op.can_reset(YOU, the.skill)),
    free_verb("revise_skill", "skill:revision", "修改{skill}",
              op.revise_skill(DOER, the.skill),
              "修改〖某个技能〗", "换成名字后面加“·改”的衍生技；已用的次数和别处的称呼都不变。",
              matters=negate(op.has_skill(DOER, get.name(the.skill))), on_doer=HELPS,
              worth=edge(1.5)),
    free_verb("replace_skill", "skill new:skillclass", "将{skill}修改为{new}",
              op.revise_skill(DOER, the.new, name=the.skill), "将此技能修改为〖某个技能〗",
              "失去前一个技能并获得后一个；没有前一个就不变。", able=op.has_skill(DOER, the.skill),
              worth=edge(1)),
    free_verb("switch_skill", "skill", "转换{skill}的状态", op.switch_skill(DOER, the.skill),
              "转换〖某个技能〗的状态", "把这个转换技从阳换到阴，或者从阴换到阳。",
              worth=edge(0.1)),

    timing("invoked", "skill@skill", "发动{过}{skill}", None, "一名角色发动〖某个技能〗后",
           "“时”在这次发动的效果之前，“后”在结算完之后；持续效果不算发动。",
           deeds=(Deed.INVOKED,),
           ban=Ban(Stat.DISABLED, -0.5, {"piece": "piece", "skill": "skill"},
                   IS_INVOKED)),
    timing("invoked_on", "pieces skill@skill", "对{pieces}发动{过}{skill}",
           Exists(the.one, get.targets(EVENT), op.is_in(the.one, the.pieces)),
           "你对自己发动〖某个技能〗后",
           "那次发动选择了这名角色；没有选择角色的，算对时机里的角色发动。",
           deeds=(Deed.INVOKED,), moments="后"),
    timing("invoked_any", "", "发动{过}技能", op.compare(get.skill(EVENT), "不为", get.name(SELF)),
           "你发动技能后", "此技能以外的武将技能结算完之后；装备和持续效果不算。",
           deeds=(Deed.INVOKED,),
           ban=Ban(Stat.DISABLED, -1, test=IS_INVOKED)),

    modifier("disable", f"{WHO} skill@skill", "{piece:de}{skill}失效", None,
             "敌军的〖某个技能〗失效", "技能还在，但不能发动也不生效；已给出的限时效果不受影响。",
             stat=Stat.DISABLED, worth=-0.6),
    modifier("disable_all", f"{WHO} what:class@classes", "{piece:de}{what}失效", None,
             "没有手牌的敌军的非锁定技失效", "这类技能或防具不起作用；“所有技能”不包括装备。",
             stat=Stat.DISABLED, worth=-0.6),
    modifier("invoke_more", f"{WHO} skill@skill count", "{piece:de}{skill}的发动次数上限+{count}",
             the.count, "你的〖某个技能〗的发动次数上限+1",
             "这个技能的每个次数限制都放宽这么多次。", stat=Stat.EXTRA_INVOCATIONS, worth=1),
    modifier("set_invocations", f"{WHO} skill@skill period@period count",
             "{piece:de}{skill}改为{period}限{count}次", the.count,
             "你的〖某个技能〗改为出牌阶段限两次",
             "把这个技能按同样的时间计算的次数限制换成这个数。", stat=Stat.INVOCATIONS,
             worth=0.5),
    modifier("borrows", "piece skill", "{piece}|视为拥有{skill}", None,
             "若你已受伤，你视为拥有〖某个技能〗",
             "借用那个技能的效果，仍以本技能的名字发动；主语只能是你。", stat=None, worth=0.5),
)
# fmt: on
