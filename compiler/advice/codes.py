"""Every message's code, and what a designer should know about it. A code never changes meaning."""

from textwrap import indent
from typing import NamedTuple

from sgc.compiler.syntax.files import MAX_MEGABYTES
from sgc.compiler.syntax.lines import MAX_ERRORS, MAX_NUMBER
from sgc.compiler.syntax.outline import MAX_DEPTH, MAX_LINE_LENGTH

ERROR, WARNING, NOTE = "错误", "警告", "说明"


class Code(NamedTuple):
    kind: str
    title: str
    explanation: str
    # A whole file that gets the message, and the same file put right. Some faults have no text.
    wrong: str = ""
    right: str = ""


def _general(*lines: str, faction: str = "群", hp: str = "4") -> str:
    return "\n".join(["武将 游侠", f"  势力：{faction}", f"  体力：{hp}", *lines])


def _skill(text: str, heading: str = "技能 还击") -> str:
    return _general(f"  {heading}", indent(text, "    "))


def _skills(wrong: str, right: str) -> tuple[str, str]:
    return _skill(wrong), _skill(right)


def _changed(text: str, wrong: str, right: str) -> tuple[str, str]:
    return text.replace("…", wrong), text.replace("…", right)


_HURT = "当你受到伤害后，"
_DRAW = f"{_HURT}摸一张牌"
_TEST = f"{_general()}\n\n测试 登场\n  我方 甲：游侠\n  敌方 乙："
_CARD = "锦囊 夜袭\n  效果：摸两张牌"

_MODE = """模式 比剑
  座次：两名剑客
  卡包：base、standard
  身份 剑客
    各自为战
    胜利条件：没有其他角色"""
_SEATED = f"""{_general()}

测试 摸牌
  模式：单挑
  先手 甲：游侠
  后手 乙：游侠
  从甲的回合开始
  应有：甲的手牌数为2"""

# fmt: off
CODES: dict[str, Code] = {
    "unreadable": Code(ERROR, "文件读不出来",
        "文件被别的程序占用、没有权限，或者是个已经失效的链接。"),
    "encoding": Code(ERROR, "不是文本，或者有乱码",
        "sgc 认得 UTF-8、GBK、Big5、UTF-16 和 UTF-32。混用两种编码的文件和损坏的文件读不了，"
        "用记事本另存为 UTF-8 最稳妥。Word 和 Excel 文件要先用 sgc import 导入。"),
    "too-big": Code(ERROR, "超过了限制",
        f"文件最大 {MAX_MEGABYTES} MB，一行最多 {MAX_LINE_LENGTH} 个字，"
        f"缩进和嵌套最多 {MAX_DEPTH} 层，"
        f"数字最大 {MAX_NUMBER}。一个文件的错误到了 {MAX_ERRORS} 处，后面就不再读。",
        *_changed(_skill(f"{_HURT}摸…张牌"), "100000", "两")),
    "indent": Code(ERROR, "缩进不对",
        "行首的空格表示这一行属于上面哪一行。同一层要对齐，每深一层多两个空格。",
        *_changed(f"{_general()}\n…性别：男", "   ", "  ")),
    "mixed-indent": Code(ERROR, "混用了制表符和空格",
        "制表符（Tab）在不同的编辑器里宽度不同。和空格混用时，你看到的层次未必是别人看到的，"
        "所以 sgc 不猜。",
        *_changed(f"{_general()}\n…性别：男", "\t", "  ")),
    "syntax": Code(ERROR, "看不懂这句话",
        "sgc 只认固定的一批说法，不会跳过任何一个字。提示里是最接近的写法；"
        "用 sgc doc 加一个词可以查到有关的说法。",
        *_skills(f"{_HURT}摸两张排", f"{_HURT}摸两张牌")),
    "empty": Code(ERROR, "后面缺少内容",
        "“当……”“若……”“你可以”和次数都只是开头，后面要接着写，或者换行缩进再写。",
        *_skills(f"{_HURT}你可以：", f"{_HURT}你可以：\n  摸一张牌")),
    "missing": Code(ERROR, "缺少必填的项目",
        "武将要有势力和体力，武器要有攻击范围，其他的牌和随机事件要有效果或描述。",
        *_changed("武将 游侠\n  势力：群…", "", "\n  体力：4")),
    "duplicate": Code(ERROR, "写了两次",
        "同一个卡包里不能有重名的武将或牌，同一段里的项目只能写一次。",
        _general("  体力：3"), _general()),
    "misplaced": Code(ERROR, "写错了地方",
        "这句话本身没错，但不能放在这里。最常见的是把持续效果写进了一次性的效果，却没说持续多久。",
        *_changed(_skill(f"{_HURT}…你不能使用【杀】"), "", "本回合")),
    "bad-name": Code(ERROR, "不能用作名字",
        "名字不能是空的，也不能含有【】〖〗或看不见的字符。",
        _skill(_DRAW, "技能 还击【杀】"), _skill(_DRAW)),
    "bad-number": Code(ERROR, "数不合适",
        "这个数超出了它的范围，或者这里需要一个确定的数。",
        _general(hp="0"), _general()),
    "bad-value": Code(ERROR, "项目的内容不对",
        "“性别”只能是男或女，“样式”只能是全图或经典，“视同”只能写一张牌。"
        "一名武将至多有四个势力；“势力颜色”要先写势力，再写颜色。",
        *_changed(_general("  性别：…"), "未知", "女")),
    "bad-map": Code(ERROR, "地图不对",
        "每排的格子要一样多，南宫和北宫各恰好一座。",
        *_changed("地图\n  北宫 陆\n  南宫…", "", " 陆")),
    "bad-mode": Code(ERROR, "模式写得不对",
        "模式里的几行互相矛盾，或者会泄露不公开的身份，或者用到了地图。",
        *_changed(_MODE.replace("两名剑客", "…剑客"), "", "两名")),
    "unknown-mode": Code(ERROR, "没有这种模式",
        "自带的模式是身份局、单挑和2v2。自己的模式若在别的文件里，要把那个文件也写在命令后面。",
        *_changed(_SEATED.replace("单挑", "…"), "单条", "单挑")),
    "unknown-role": Code(ERROR, "没有这种身份",
        "身份是模式里用“身份 名字”定义的，每种模式各有各的；地图模式里没有身份。",
        *_changed(_SEATED.replace("后手", "…"), "反贼", "后手")),
    "unknown-card": Code(ERROR, "没有这张牌",
        "【】里要写牌或随机事件的全名。自己的牌若在别的文件里，要把那个文件也写在命令后面。",
        *_changed(_skill("你不能成为【…】的目标"), "顺手", "顺手牵羊")),
    "unknown-skill": Code(ERROR, "没有这个技能",
        "〖〗里要写某名武将的技能或衍生技。",
        *_changed(_skill(f"{_HURT}失去〖…〗"), "反击", "还击")),
    "unknown-general": Code(ERROR, "没有这名武将",
        "测试里冒号后面要写武将的名字。“牌面”后面要写已有的武将或牌。",
        *_changed(f"{_TEST}…\n  应有：乙未受伤", "游峡", "游侠")),
    "unknown-name": Code(ERROR, "没有这个名字",
        "引号里的特征、武将牌上的牌、势力，或者“规则”里的数值，都没有叫这个名字的。"
        "若指标记，后面要写上“标记”二字。",
        *_changed(_skill("当你使用…时，摸一张牌"), "“杀”", "【杀】")),
    "unknown-cell": Code(ERROR, "地图上没有这个格子",
        "字母是从左数的列，数字是从下数的排：左下角是 a1。",
        *_changed(_skill("若你位于…，你的手牌上限+1"), "e5", "b1")),
    "wrong-kind": Code(ERROR, "不是这一类东西",
        "名字或说法存在，但这里要的是另一类，比如要装备牌却给了基本牌。",
        *_changed(_skill("你视为装备着【…】"), "闪", "八卦阵")),
    "undefined": Code(ERROR, "没有说明X是多少",
        "用到X或Y，就要在同一个技能或同一张牌里写一句“X为……”。",
        *_changed(_skill(f"{_HURT}摸X张牌…"), "", "（X为伤害值）")),
    "no-timing": Code(ERROR, "没有说明什么时候",
        "动作要跟在时机后面：“当……后”“结束阶段”，或者表示主动发动的“出牌阶段”。",
        *_changed(_skill("…摸一张牌"), "", "结束阶段，")),
    "bad-timing": Code(ERROR, "时机不对",
        "“时”是事情还能改变的时候，“后”是它已经发生。防止伤害、伤害+1都要用“时”。",
        *_changed(_skill("当你受到火焰伤害…，防止此伤害"), "后", "时")),
    "no-referent": Code(ERROR, "不知道指的是什么",
        "“其”“此牌”“判定结果”等都指前面提到过的东西，而前面没有。",
        *_changed(_skill(f"{_HURT}…弃置一张牌"), "其", "伤害来源")),
    "ambiguous": Code(ERROR, "可能指不止一个",
        "前面提到了两名角色或两张牌，sgc 不猜。给角色加上代号A、B，或者换用更具体的说法。",
        *_skills("当一名角色对一名敌军造成伤害后，其摸一张牌",
                 "当一名角色A对一名敌军造成伤害后，A摸一张牌")),
    "not-one": Code(ERROR, "没有说明是哪一名",
        "动作要落在确定的角色身上：“一名敌军”是挑一名，“每名敌军”是全部。",
        *_changed(_skill(f"{_HURT}令…敌军弃置一张牌"), "", "一名")),
    "bad-cards": Code(ERROR, "牌没有说清楚",
        "“获得”和“观看”要写明牌从哪里来。从牌堆顶拿牌是“摸”。",
        *_changed(_skill(f"{_HURT}…一张牌"), "获得", "摸")),
    "bad-test": Code(ERROR, "测试摆不出来",
        "这个局面不合规则，或者测试里没有任何检查。",
        *_changed(f"{_TEST}游侠…", "", "\n  应有：乙未受伤")),
    "overfull": Code(ERROR, "牌上放不下",
        "sgc print 会把长的文字、称号和底边的署名逐步缩小；再放不下就停下来，不会截掉任何字。"
        "技能的文字可以用“描述：”另写一段短的，或者用 --size 把牌印大一些；"
        "名字、势力、称号、画师、设计和编号则要改短。"),
    "missing-glyph": Code(ERROR, "字体里没有这个字",
        "sgc print 在可用的字体里都找不到这个字，印出来会是方框。生僻字和表情符号常常如此。"
        "换一个字，或者安装一种有它的字体。"),

    "paper": Code(WARNING, "只印不玩",
        "只有“描述：”的技能、牌或事件，sgc 全部读得懂才让它生效。读不懂就照原样印出，"
        "在对局里不起作用，决不只做一半。要让它能玩，就在描述下面用 sgc 的说法再写一遍效果。",
        *_changed(_skill("描述：挨打之后，你可以摸一张牌。…"), "", f"\n    {_HURT}你可以摸一张牌")),
    "needs-paper": Code(WARNING, "用到了只印不玩的技能或牌",
        "这句话照常执行，但它提到的技能或牌不起作用。sgc sim 不评这名武将的强弱。",
        *_changed(_skill(f"{_HURT}获得〖狂歌〗") + "\n  衍生技 狂歌\n    描述：…\n",
                  "你唱一首歌。\n    只印不玩", "你的手牌上限+1。")),
    "placeholder": Code(WARNING, "导入时暂填的内容",
        "原文没有写，或者 sgc import 看不懂，就先填上一个，好让牌印得出来。它会照这样印在牌上。",
        _general(hp="4  # 待补：原文没有写体力"), _general(hp="3")),
    "never-fires": Code(WARNING, "永远不会发动",
        "地图技只在拥有者没有参战时有效，所以等不到它自己的出牌阶段或受到伤害。"
        "衍生技则要有别的技能给出它。条件互相矛盾、数量是0、跳过已经过去的阶段，也都不起作用。",
        *_changed(_skill(f"…{_DRAW}"), "地图技，", "")),
    "no-supply": Code(WARNING, "游戏里没有这张牌",
        "这张牌不在牌堆里，也没有技能能变出它。地图模式换掉了一些原有的牌。",
        *_changed(_skill("当你使用【…】后，摸一张牌"), "过河拆桥", "顺手牵羊")),
    "mark-never-given": Code(WARNING, "标记没有来源",
        "有句子数它或移去它，却没有句子给出它。多半是两处的名字写得不一样。",
        *_changed(_skill(f"{_HURT}获得一枚“怒”标记\n若你有“…”标记，你的手牌上限+1"), "努", "怒")),
    "unused": Code(WARNING, "X没有用到",
        "写了“X为……”，效果里却没有X。",
        *_changed(_skill(f"{_HURT}摸…张牌（X为伤害值）"), "一", "X")),
    "locked-optional": Code(WARNING, "锁定技里有“你可以”",
        "锁定技和觉醒技不能放弃，“你可以”却能。sgc 照“你可以”办。",
        *_changed(_skill(f"锁定技，{_HURT}…摸一张牌"), "你可以", "")),
    "free-action": Code(WARNING, "可以无休止地发动",
        "主动发动的技能不写次数就不限次数。若它也没有代价，玩家就能一直发动下去。",
        *_changed(_skill("出牌阶段…，摸一张牌"), "", "限一次")),
    "description": Code(WARNING, "描述和效果不一致",
        "“描述：”会代替自动生成的文字印在牌上。sgc 读得懂它，就比对两者的全部意思；"
        "读不懂，就只比对数字、牌名、标签、次数、“可以”，以及回复与失去这类相反的词。",
        *_changed(_skill(f"{_DRAW}\n描述：受伤之后，摸…张牌。"), "两", "一")),
    "odd-name": Code(WARNING, "名字可能写多了",
        "“技能”“势力：”后面的全部文字都是名字，标签和效果要另起一行。",
        _general(faction="蜀国"), _general(faction="蜀")),
    "misleading": Code(WARNING, "意思和看上去的不同",
        "两个“若”用逗号连着是一层套一层，用分号才是并列。"
        "重复的“可以”会问两遍。“另一名”只避开前面提到的角色；要避开你自己，写“其他角色”。"
        "牌的效果不写主语时，做事的是使用者；目标要写“其”。陆地和海洋不分己方、敌方。"
        "“距离”按座次算，地图上的远近是“相距”。",
        *_changed(_skill(f"{_HURT}令…摸一张牌"), "另一名角色", "一名其他角色")),
    "bad-picture": Code(WARNING, "图片用不了",
        "“图片：”后面写图片文件的位置，从这个 .sg 文件所在的文件夹算起。可以用 PNG、JPEG、WebP、"
        "GIF 和 BMP。速查页会略过用不了的图片，sgc print 则会停下来。",
        _general("  图片：游侠.png"), _general()),
    "question-mark": Code(WARNING, "问号可能是丢掉的字",
        "记事本的 ANSI 编码里没有花色符号和生僻字，保存时它们会变成“?”。请把文件存成 UTF-8。"),
    "not-read": Code(WARNING, "有文件没有读",
        "sgc 只读命令后面写出的文件，和文件夹里名字以 .sg 结尾的文件。"
        "记事本常把 a.sg 存成 a.sg.txt。"),
    "bad-silence": Code(WARNING, "“忽略”没有起作用",
        "注释“# 忽略 代号：理由”在它所在的技能或定义里关掉一种警告。理由不能省；"
        "警告没有了，注释也该删掉。",
        *_changed(_skill("# 忽略 free-action：多展示几次也无妨\n出牌阶段…，展示所有手牌"),
                  "限一次", "")),

    "replaces": Code(NOTE, "取代了下层卡包里的定义",
        "同名的武将、牌、特征或牌堆，上层的整个取代下层的。地图则不论名字，只用最上层的。",
        *_changed("牌堆 …\n  【杀】：黑桃 7", "EX", "加量")),
    "left-out": Code(NOTE, "不参加这种玩法",
        "要用到地图的，不参加围桌的模式；要分敌我的，不参加身份不公开的模式；要用到某种身份的，"
        "只参加有这种身份的模式。其余的内容不受影响。",
        *_skills("当你杀死一名反贼后，摸一张牌", "当你杀死一名角色后，摸一张牌")),
    "not-dealt": Code(NOTE, "这张牌摸不到",
        "新牌要写进“牌堆”，或者用“替换：”换掉别的牌，或者有技能能变出它，才会出现在对局里。",
        _CARD, f"{_CARD}\n\n牌堆 夜战\n  【夜袭】：黑桃 3 4"),
}
# fmt: on
