"""Loading our pack, and any folders of the user's own, into one Pack."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TypeVar

from spinglass.bundled import RULES_DIR
from spinglass.errors import PackError
from spinglass.pack.cache import cache_file, read_cache, write_cache
from spinglass.pack.check_spec import Borrowing
from spinglass.pack.files import PackFile, read_folder
from spinglass.pack.folder import MANIFEST, FolderSpec, decode_folder, id_of
from spinglass.pack.index import Index, Triggers, find_triggers
from spinglass.pack.nodes import BUILT_IN_CLASSES
from spinglass.pack.pack import Pack, suggestion
from spinglass.pack.phrase_list import placed
from spinglass.pack.rules import Classes, Rule, build_rule
from spinglass.pack.spec import Calibration, Category, Domain, Group, Manifest, Phrases, RuleSpec, TierSpec
from spinglass.pack.tables import Table

Folder = str | PathLike[str]
Listed = TypeVar("Listed", Domain, Group, Category)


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
    digest = ""
    builder = _Builder()
    for resolved, path in {path.resolve(): path for path in paths}.items():
        files = read_folder(path)
        kept = cache_file(files) if resolved == RULES_DIR else None
        if kept and (compiled := read_cache(kept)):
            digest, folder, triggers = compiled
            builder.add_folder(path, folder, triggers)
        else:
            digest, folder = _hash(digest, files), decode_folder(files)
            triggers = builder.add_folder(path, folder)
            if kept:
                write_cache(kept, (digest, folder, triggers))
    return builder.build(digest)


def _hash(earlier: str, files: list[PackFile]) -> str:
    """Of a folder and those before it. A checkout with Windows line endings is the same pack."""
    import hashlib  # a pack from the cache needs none

    digest = hashlib.sha256(earlier.encode())
    for file in files:
        digest.update(b"%b\0%b\0" % (file.name.encode(errors="replace"), file.data.replace(b"\r\n", b"\n")))
    return digest.hexdigest()[:16]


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
        self.folders: list[tuple[Triggers, dict[str, Rule]]] = []

    def add_folder(self, path: Path, folder: FolderSpec, triggers: Triggers | None = None) -> Triggers:
        """A folder that comes with its triggers has been checked before, and nothing in it is compiled."""
        self._add_manifest(folder.manifest, path / MANIFEST)
        self.calibration = folder.calibration or self.calibration
        self._add_classes(path, folder)
        for category in folder.manifest.categories:
            if triggers is None and category.material.startswith("<"):
                with placed(f"{path / MANIFEST}: categories"):
                    self.classes(category.material[1:-1])
        for name, table in folder.tables.items():
            self.tables[id_of(name)] = Table(id_of(name), str(path / name), table)
        rules = {
            id_of(name): self._rule(id_of(name), str(path / name), spec)
            for name, spec in folder.rules.items()
        }
        if triggers is None:
            self.classes.check()
            triggers = find_triggers(rules.values())
        # A user's rule takes the place of one of ours that has its id, so ours can grow without a clash.
        self.rules |= rules
        self.folders.append((triggers, rules))
        return triggers

    def _add_manifest(self, manifest: Manifest, path: Path) -> None:
        self.version = self.version or manifest.version or ""
        self.tiers = self.tiers or manifest.tiers
        _extend(self.domains, manifest.domains, f"{path}: domains")
        _extend(self.groups, manifest.groups, f"{path}: groups")
        _extend(self.categories, manifest.categories, f"{path}: categories")
        for category in manifest.categories:
            _require(category.group, self.groups, f"{path}: categories", "group")
        known = {rule_id for _, rules in self.folders for rule_id in rules}
        for rule_id in manifest.disable:
            if rule_id != "*":
                _require(rule_id, known, f"{path}: disable", "rule")
        off = known if "*" in manifest.disable else set(manifest.disable)
        self.rules = {rule_id: rule for rule_id, rule in self.rules.items() if rule_id not in off}

    def _add_classes(self, path: Path, folder: FolderSpec) -> None:
        sources: dict[str, tuple[str, Phrases]] = {}
        for file, classes in folder.classes.items():
            for name, phrases in classes.items():
                if name in sources or name in BUILT_IN_CLASSES:
                    other = sources[name][0] if name in sources else "the engine"
                    raise PackError(f"{path / file}: {name}: this class is already defined by {other}")
                sources[name] = (f"{path / file}: {name}", phrases)
        # A folder's classes hide earlier ones for its own rules only.
        self.classes = Classes(sources, self.classes)

    def _rule(self, rule_id: str, path: str, spec: RuleSpec) -> Rule:
        _require(spec.category, self.categories, f"{path}: category", "category")
        if isinstance(spec.check, Borrowing):
            for category in spec.check.categories:
                _require(category, self.categories, f"{path}: check.categories", "category")
        _require(spec.domain, self.domains, f"{path}: domain", "domain")
        if spec.table:
            _require(spec.table, self.tables, f"{path}: table", "table")
        group = self.groups[self.categories[spec.category].group]
        return build_rule(
            rule_id, path, spec, group, self.classes, self.tables[spec.table] if spec.table else None
        )

    def build(self, digest: str) -> Pack:
        rules = dict(sorted(self.rules.items()))
        sides = {
            listed.sense.label: listed.side
            for rule in rules.values()
            for listed in (rule.table.listed() if rule.table else ())
            if listed.side and listed.sense.label
        }
        index = Index(
            [
                (triggers, {rule_id: rule for rule_id, rule in own.items() if rules.get(rule_id) is rule})
                for triggers, own in self.folders
            ]
        )
        return Pack(
            self.version, digest, self.tiers, self.domains, self.groups, self.categories, rules,
            self.calibration, self.classes, sides, index,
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
