"""Runs the stages, from paths to a checked program."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from sgc.compiler import ir
from sgc.compiler.analysis.warnings import Reviewer, paper
from sgc.compiler.check import looks, modes, names, packs, unread
from sgc.compiler.check.definitions import Checked, check_file
from sgc.compiler.check.game import assemble
from sgc.compiler.diagnostics import Diagnostic, Report, in_order
from sgc.compiler.source import Span
from sgc.compiler.syntax import files, tree
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.wording import with_reading
from sgc.runtime.model.terms import Category

# Working out a fix takes far longer than finding the mistake, and nobody reads more at a time.
MAX_ADVISED = 40


@dataclass
class Compilation:
    diagnostics: list[Diagnostic]
    # None if there was an error, so that nothing unsound can reach an emitter.
    program: ir.Program | None
    scenarios: list[ir.Test]


class Project:
    """The bundled packs with `paths` on top, read and stacked. Each file is checked on demand.

    It is the game of one `mode`, or else the map game. With its tests it also answers for what
    belongs to another game, such as a test of another mode, by opening the same files as that.
    """

    def __init__(
        self,
        paths: Sequence[Path] = (),
        without: Sequence[str] = (),
        with_tests: bool = False,
        read: packs.Reader = packs.read_file,
        mode: str | None = None,
        players: int | None = None,
    ) -> None:
        report = Report()
        self._paths, self._without, self._read = paths, without, cache(read)
        self._players, self._looks_elsewhere = players, with_tests
        # Warnings of files that were passed over, for a command to fill in.
        self.not_read: list[Diagnostic] = []
        gathered = packs.gather(paths, without, with_tests, report, self._read)
        self.game = game = assemble(gathered, mode, players, report)
        self.packs = game.packs
        self._in_play = [parsed for pack in self.packs for parsed in pack.files]
        # The designer's packs that are no part of this game are checked in the first that has them.
        aside = [pack for pack in gathered if pack.is_own and pack not in self.packs]
        aside = aside if with_tests and paths else []
        self._homes = {
            parsed: home
            for home in reversed([None, *game.world.modes.values()])
            for pack in aside
            if modes.uses(home, pack)
            for parsed in pack.files
        }
        packs_read = [*self.packs, *aside]
        self.files = [parsed for pack in packs_read for parsed in pack.files]
        self.own_files = [parsed for pack in packs_read if pack.is_own for parsed in pack.files]
        self._others: dict[tree.ModeDef | None, Project] = {}
        tests = [one for one in packs.tests_of(self.packs) if not one.mode]
        if tests and not mode and not (game.board and game.rules):
            hint = "不要去掉 campaign 卡包，或者自己写出这两段。"
            report.error(tests[0].span, "bad-test", "没有“地图”或“规则”，无法运行测试。", hint)
        self.checked = Checked()
        self._of_the_game = report.diagnostics
        self._reviewer = Reviewer(game, self._in_play)
        self._advised = 0
        self._reports: dict[ParsedFile, Report] = {}
        self._diagnosed: dict[ParsedFile, list[Diagnostic]] = {}

    def diagnose(self, parsed: ParsedFile) -> list[Diagnostic]:
        if parsed not in self._diagnosed:
            found = [] if parsed in self._homes else self._diagnose(parsed)
            for mode in self._other_games(parsed):
                is_home = parsed in self._homes and self._homes[parsed] is mode
                with self._as(mode) as other:
                    # Advice is slow, and most mistakes are the same in every game.
                    is_new = parsed in other.files and (
                        is_home or other._errors(parsed) - self._errors(parsed)
                    )
                    theirs = other.diagnose(parsed) if is_new else []
                found = _merged(found, [one for one in theirs if one.is_error or is_home])
            self._diagnosed[parsed] = found
        return self._diagnosed[parsed]

    def _other_games(self, parsed: ParsedFile) -> list[tree.ModeDef | None]:
        """Those that some part of the file is for. None is the map game."""
        world = self.game.world
        found = [self._homes[parsed]] if parsed in self._homes else []
        for one in parsed.definitions if self._looks_elsewhere else ():
            if isinstance(one, tree.TestDef):
                key = modes.key_of(one.mode.text) if one.mode else ""
                found += [world.modes[key]] if key in world.modes else [None] * (not key)
            elif isinstance(one, tree.ModeDef) and self._paths and parsed in self.own_files:
                found.append(world.modes[modes.key_of(one.name)])
        return [one for one in dict.fromkeys(found) if one is not world.mode]

    @contextmanager
    def _as(self, mode: tree.ModeDef | None) -> Iterator["Project"]:
        if mode not in self._others:
            other = Project(
                self._paths, self._without, True, self._read, mode.name if mode else None
            )
            other._looks_elsewhere, other._homes, other.files = False, {}, other._in_play
            self._others[mode] = other
        # The files are shared, and their words are tied to one game's names at a time.
        self._others[mode]._bind()
        try:
            yield self._others[mode]
        finally:
            self._bind()

    def _bind(self) -> None:
        names.bind_shared(self.game.world, self._in_play)

    def _tested_elsewhere(self) -> Iterator[Compilation]:
        for mode in self._others:
            with self._as(mode) as other:
                if other.checked.scenarios:
                    yield other.compile()

    def _check(self, parsed: ParsedFile) -> Report:
        if parsed not in self._reports:
            report = self._reports[parsed] = Report()
            report.add(*(one for one in self._of_the_game if one.span.file is parsed.file))
            checked = self.checked
            check_file(self.game.world, parsed, checked, report)
            for one in tree.printed(parsed.definitions):
                if one in checked.worded:
                    checked.worded[one] = with_reading(checked.worded[one])
        return self._reports[parsed]

    def _errors(self, parsed: ParsedFile) -> set[tuple[Span, str]]:
        """Of a file that has been checked in this game, or can be."""
        found = [] if parsed in self._homes else self._check(parsed).since()
        return {(one.span, one.code) for one in found if one.is_error}

    def _diagnose(self, parsed: ParsedFile) -> list[Diagnostic]:
        report = self._check(parsed)
        found = report.diagnostics
        if report.error_count:
            from sgc.compiler.advice import advise

            most = MAX_ADVISED - self._advised
            found = advise(self.game.world, self.files, parsed, found, most, self._left_out)
            self._advised += sum(one.is_error for one in found)
        if parsed in self.own_files:
            found += self._reviewer.review(parsed, self.checked, sound=not report.error_count)
        return in_order(found)

    def _left_out(self) -> list[ParsedFile]:
        """The files near these that are no part of this game."""
        taken = {files.identity(Path(one.file.path)) for one in self.files}
        near = {files.identity(one): one for one in unread.neighbours(self._paths, self._read)}
        return [self._read(path, False) for real, path in near.items() if real not in taken]

    def is_sound(self) -> bool:
        """Whether this game has no error. It gives no advice or warnings, which take longer."""
        return not any(self._errors(parsed) for parsed in self.files)

    def compile(self, strict: bool = False) -> Compilation:
        """If `strict`, whatever stays on paper is an error, even by the designer's wish."""
        found = in_order(one for parsed in self.files for one in self.diagnose(parsed))
        others = list(self._tested_elsewhere())
        for other in others:
            found = _merged(found, [one for one in other.diagnostics if one.is_error])
        found = self.not_read + found
        if strict:
            found = [one for one in found if one.code != "paper"]
            found = in_order(found + list(paper.errors(self.checked)))
        if any(one.is_error for one in found):
            return Compilation(found, None, [])
        scenarios, paths = self.checked.scenarios[:], {one.file.path for one in self.files}
        for other in others:
            assert other.program
            game = ir.OtherGame(other.program)
            scenarios += [one._replace(game=game) for one in other.scenarios if one.file in paths]
        return Compilation(found, self.program(), scenarios)

    def program(self) -> ir.Program:
        """Of all that has passed its check. After an error, it is fit only to be shown."""
        game, checked = self.game, self.checked
        look = looks.settle(game.world, self.packs)
        sound = [one for one in game.world.cards.values() if one in checked.worded]
        cards = [replace(checked.card(one), look=look[one]) for one in sound]
        return ir.Program(
            packs={pack.name: ir.Pack(pack.title, pack.description) for pack in self.packs},
            colours=looks.colours(game.world, self.packs),
            generals=[
                ir.General(one, one.span.file.pack, look[one], [*map(checked.skill, one.skills)])
                for one in game.world.generals.values()
                if not one.broken and all(skill in checked.worded for skill in one.skills)
            ],
            cards=[card for card in cards if card.source.category != Category.EVENT],
            events=[card for card in cards if card.source.category == Category.EVENT],
            deck=game.deck,
            board=game.board if game.world.board else None,
            rules=game.rules,
            mode=checked.mode and self._mode(checked.mode),
            left_out=game.world.left_out,
            terrains=self._of_the_map(game.world.terrains),
            map_rules=self._of_the_map(game.world.map_rules),
            ground=game.world.board,
        )

    def _of_the_map(self, rules: Mapping[str, tree.MapRuleDef]) -> list[ir.Skill]:
        """A usual terrain that no file defines has not been checked, and has nothing to check."""
        worded = self.checked.worded
        return [
            self.checked.skill(one) if one in worded else ir.Skill(source=one, tags=())
            for one in rules.values()
            if self.game.world.board
        ]

    def _mode(self, mode: ir.Mode) -> ir.Mode:
        """Its skills have been given their readings since it was checked."""

        def read(skills: list[ir.Skill]) -> list[ir.Skill]:
            return [self.checked.skill(one.source) for one in skills]

        roles = [replace(role, skills=read(role.skills)) for role in mode.roles]
        return ir.Mode(mode.source, self._players or mode.players, roles, read(mode.rules))


def _merged(found: list[Diagnostic], more: list[Diagnostic]) -> list[Diagnostic]:
    """Two games may give different advice on one mistake."""
    known = {(one.span, one.code) for one in found}
    return in_order(found + [one for one in more if (one.span, one.code) not in known])


def compile_paths(
    paths: Sequence[Path] = (),
    without: Sequence[str] = (),
    with_tests: bool = False,
    mode: str | None = None,
    players: int | None = None,
) -> Compilation:
    """The tests are those in `paths`, if there are any paths."""
    return Project(paths, without, with_tests, mode=mode, players=players).compile()
