"""Loading our pack, and any folders of the user's own, into one Pack."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TypeVar

from spinglass.bundled import RULES_DIR
from spinglass.errors import PackError
from spinglass.pack.check_spec import Repetition
from spinglass.pack.files import PackFile, read_folder
from spinglass.pack.nodes import BUILT_IN_CLASSES
from spinglass.pack.pack import Entry, Pack, index_entries, suggestion
from spinglass.pack.rules import Classes, Rule, compile_rule
from spinglass.pack.spec import Calibration, Category, Domain, Group, Manifest, Phrases, RuleSpec, TierSpec
from spinglass.pack.tables import Table, TableSpec

Folder = str | PathLike[str]
Listed = TypeVar("Listed", Domain, Group, Category)

_RULE_ID = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")


def load_pack(*folders: Folder | Iterable[Folder]) -> Pack:
    """Our pack, plus the rules in any folders given. Ours alone is loaded once and then shared."""
    paths = [
        Path(folder).expanduser()
        for given in folders
        for folder in ([given] if isinstance(given, str | PathLike) else given)
    ]
    return _load([RULES_DIR, *paths]) if paths else _our_pack()


@cache
def _our_pack() -> Pack:
    return _load([RULES_DIR])


def _load(paths: list[Path]) -> Pack:
    folders = [read_folder(path) for path in {path.resolve(): path for path in paths}.values()]
    digest = hashlib.sha256()
    builder = _Builder()
    for files in folders:
        for file in files:
            # A checkout with Windows line endings is the same pack.
            digest.update("/".join(file.parts).encode(errors="replace") + b"\0")
            digest.update(file.data.replace(b"\r\n", b"\n") + b"\0")
        builder.add_folder(files)
    return builder.build(digest.hexdigest()[:16])


class _Builder:
    """Gathers the folders in order. A later one may add to the catalogue and switch earlier rules off."""

    def __init__(self) -> None:
        self.version = ""
        self.tiers: tuple[TierSpec, ...] = ()
        self.domains: dict[str, Domain] = {}
        self.groups: dict[str, Group] = {}
        self.categories: dict[str, Category] = {}
        self.calibration = Calibration()
        self.classes = Classes({})
        self.tables: dict[str, Table] = {}
        self.rules: dict[str, Rule] = {}

    def add_folder(self, files: list[PackFile]) -> None:
        rule_files: list[PackFile] = []
        class_files: list[PackFile] = []
        for file in files:
            if file.parts == ("pack.toml",):
                self._add_manifest(file)
            elif file.parts == ("calibration.toml",):
                self.calibration = file.decode(Calibration)
            elif file.parts[0] == "tables":
                class_files.append(file)
                self.tables[file.path.stem] = Table(file.path.stem, str(file.path), file.decode(TableSpec))
            else:
                (class_files if file.parts[0] == "classes" else rule_files).append(file)
        self._add_classes(class_files)
        for file in rule_files:
            self._add_rule(file)

    def _add_manifest(self, file: PackFile) -> None:
        manifest = file.decode(Manifest)
        self.version = self.version or manifest.version or ""
        self.tiers = self.tiers or manifest.tiers
        _extend(self.domains, manifest.domains, f"{file.path}: domains")
        _extend(self.groups, manifest.groups, f"{file.path}: groups")
        _extend(self.categories, manifest.categories, f"{file.path}: categories")
        for category in manifest.categories:
            _require(category.group, self.groups, f"{file.path}: categories", "group")
        for rule_id in manifest.disable:
            if rule_id != "*":
                _require(rule_id, self.rules, f"{file.path}: disable", "rule")
        off = set(self.rules if "*" in manifest.disable else manifest.disable)
        self.rules = {rule_id: rule for rule_id, rule in self.rules.items() if rule_id not in off}

    def _add_classes(self, files: list[PackFile]) -> None:
        sources: dict[str, tuple[str, Phrases]] = {}
        for file in files:
            for name, phrases in self._classes_in(file).items():
                if name in sources or name in BUILT_IN_CLASSES:
                    other = sources[name][0] if name in sources else "the engine"
                    raise PackError(f"{file.path}: {name}: this class is already defined by {other}")
                sources[name] = (f"{file.path}: {name}", phrases)
        # A folder's classes hide earlier ones for its own rules only, so ours can grow without a clash.
        self.classes = Classes(sources, self.classes)
        for name in sources:
            self.classes(name)

    def _classes_in(self, file: PackFile) -> dict[str, Phrases]:
        if file.parts[0] == "classes":
            return file.decode(dict[str, Phrases])
        pairs = self.tables[file.path.stem].spec.pairs
        return {name: tuple(phrase for pair in listed for phrase in pair) for name, listed in pairs.items()}

    def _add_rule(self, file: PackFile) -> None:
        rule_id = file.path.stem
        if not _RULE_ID.fullmatch(rule_id):
            raise PackError(f"{file.path}: the file's name is the rule's id; use a-z, 0-9 and hyphens")
        earlier = self.rules.get(rule_id)
        # For the same reason, a user's rule takes the place of one of ours that has its id.
        if earlier and Path(earlier.path).is_relative_to(file.path.parents[len(file.parts) - 1]):
            raise PackError(f"{file.path}: the id {rule_id!r} is already taken by {earlier.path}")
        spec = file.decode(RuleSpec)
        _require(spec.category, self.categories, f"{file.path}: category", "category")
        if isinstance(spec.check, Repetition):
            for category in spec.check.categories:
                _require(category, self.categories, f"{file.path}: check.categories", "category")
        _require(spec.domain, self.domains, f"{file.path}: domain", "domain")
        group = self.groups[self.categories[spec.category].group]
        if spec.table:
            _require(spec.table, self.tables, f"{file.path}: table", "table")
        table = self.tables[spec.table] if spec.table else None
        self.rules[rule_id] = compile_rule(rule_id, str(file.path), spec, group, self.classes, table)

    def build(self, digest: str) -> Pack:
        rules = dict(sorted(self.rules.items()))
        entries: list[Entry] = [
            (sense, matcher)
            for rule in rules.values()
            for sense in rule.senses
            for matcher in sense.match + sense.patterns
        ]
        sides = {
            listed.sense.label: listed.side
            for rule in rules.values()
            for listed in (rule.table.listed() if rule.table else ())
            if listed.side and listed.sense.label
        }
        return Pack(
            self.version, digest, self.tiers, self.domains, self.groups, self.categories, rules,
            self.calibration, self.classes, sides, entries, index_entries(entries),
        )  # fmt: skip


def _extend(known: dict[str, Listed], added: Iterable[Listed], place: str) -> None:
    seen = set()
    for value in added:
        if value.id in seen:
            raise PackError(f"{place}: {value.id!r} is listed twice")
        seen.add(value.id)
        known[value.id] = value


def _require(name: str, known: Iterable[str], place: str, kind: str) -> None:
    if name not in known:
        raise PackError(f"{place}: there is no {kind} {name!r}.{suggestion(name, known)}")
