"""The one who changes the state: command, rules, journal, and only then the news."""

import logging
from collections.abc import Callable
from typing import Any

from controller import drafts
from controller.books.entry import Entry, Tip
from controller.books.journal import Journal
from controller.books.store import Store
from controller.camera import CameraView, Sighting
from controller.drafts import Draft, Order
from controller.errors import BooksError, DamageError
from controller.reply import Reply, Update
from controller.rules import commands, events
from controller.rules.events import Json
from controller.rules.refusal import MALFORMED, RefusalError
from controller.texts import explain, message
from controller.tray import Tray, awaits_croupier, command_for, reading_of, why_not_counted
from controller.view import state_of

log = logging.getLogger(__name__)


class Clerk:
    """For the table's thread alone. Others may read `state` and `view`: each is replaced whole."""

    def __init__(
        self,
        store: Store,
        clock: Callable[[], float],
        tell: Callable[[Update], None],
        keep_photo: Callable[[Tip, Sighting], None],
    ) -> None:
        self._store = store
        self._clock = clock
        self._tell = tell
        self._keep_photo = keep_photo
        self._tray = Tray()
        self._faults: dict[str, Json] = {}
        self._notices: list[Json] = []
        self._damaged = False
        self._shown: tuple[Tip, Json] | None = None
        if store.found:
            self._notice(store.found)
        self._refresh()
        try:
            store.journal.pragma("user_version")
        except BooksError as error:
            self._trouble(error)

    def obey(self, sent: Any, source: str, *, preview: bool = False) -> Reply:
        try:
            return self._obey(commands.parse(sent), source, preview)
        except RefusalError as refusal:
            return self.refuse(refusal)
        except BooksError as error:
            self._trouble(error)
            return self.refuse(RefusalError("cannot_write" if self.unwell else "try_again"))
        except Exception:
            log.exception("A command failed")
            return self.refuse(RefusalError("internal"))

    def refuse(self, refusal: RefusalError) -> Reply:
        return Reply(self.state, explain(refusal), malformed=refusal.code in MALFORMED)

    def _obey(self, command: Json, source: str, preview: bool) -> Reply:
        key, seq, journal = command.pop("id", None), command.pop("seq", None), self._journal()
        if key is not None and (earlier := journal.with_id(key)):
            if earlier.command != command:
                raise RefusalError("id_reused")
            return Reply(self.state, details={"repeat": True, **drafts.details(earlier)})
        if seq is not None and seq != self._store.tip.seq:
            raise RefusalError("stale", seq=self._store.tip.seq)
        order, applied, sighting = Order(command, source, self._clock(), key), None, None
        if command["do"] == "count":
            sighting, reading = self._uncounted(command)
            order, applied = order._replace(reading=reading), command_for(reading)
        draft = drafts.draft(journal, self._store.tip, order, applied)
        if command["do"] == "odds" and self._tray.in_view():
            raise RefusalError("dice_landed")
        happened = () if preview else self._commit(draft, sighting)
        return Reply(self.state, events=happened, details=drafts.details(draft.entry))

    def _uncounted(self, command: Json) -> tuple[Sighting, Json]:
        sighting = self._tray.uncounted
        reading = reading_of(sighting, self.state["dice"]) if sighting else {}
        if sighting is None or command.get("faces", reading["faces"]) != reading["faces"]:
            raise RefusalError("nothing_to_count")
        if awaits_croupier(self.state):
            raise RefusalError("settle_first")
        return sighting, reading

    def _journal(self) -> Journal:
        if self._damaged:
            raise RefusalError("cannot_write")
        journal = self._store.journal
        if self._store.tip.seq != self.state["seq"]:
            self._tray.spend()
            self._announce()
        return journal

    def _commit(self, draft: Draft, sighting: Sighting | None = None) -> tuple[Json, ...]:
        # Whatever could fail is done first, so that a committed entry is always announced.
        happened, state = drafts.published(draft.entry), state_of(draft.book, draft.last)
        self._store.commit(*draft)
        self._shown = (self._store.tip, state)
        self._tray.follow(draft.entry)
        self._retire_notices(draft.entry)
        self._announce(*happened, *self._set_fault("books", None))
        if sighting:
            self._keep_photo(self._store.tip, sighting)
        return happened

    def see(self, sighting: Sighting) -> None:
        if sighting.kind == "queried":
            self._see_query(sighting)
            return
        if sighting.kind == "throw":
            self._tray.forget_the_call()
        if sighting.epoch != self._tray.epoch or not commands.in_sitting(self._store.tip.book):
            return
        if sighting.kind == "landed":
            self._tray.land(why_not_counted(self.state))
            self._announce()
        elif sighting.kind == "throw":
            self._see_throw(sighting)
        else:
            self._see_cleared()

    def _see_query(self, sighting: Sighting) -> None:
        """Nothing is corrected unasked, since the second reading may be the wrong one."""
        if event := self._tray.query(sighting, self.state):
            if event["type"] == events.QUERIED:
                log.warning("Throw %d: %s", event["throw"], event["why"]["text"])
            self._announce(event)

    def _see_cleared(self) -> None:
        if self.state["unsure"] and not awaits_croupier(self.state):
            self._record({"do": "clear"})
        if self._tray.landed:
            self._tray.clear()
            self._announce()

    def _see_throw(self, sighting: Sighting) -> None:
        reading = reading_of(sighting, self.state["dice"])
        why = self._tray.landed_amiss or why_not_counted(self.state)
        if why or not self._record(command_for(reading), reading, sighting):
            self._announce(self._tray.set_aside(sighting, reading, why or "uncounted_cannot_write"))

    def _record(
        self, command: Json, reading: Json | None = None, sighting: Sighting | None = None
    ) -> bool:
        order = Order(command, "camera", self._clock(), reading=reading)
        try:
            self._commit(drafts.draft(self._journal(), self._store.tip, order), sighting)
        except RefusalError:
            return False
        except BooksError as error:
            self._trouble(error)
            return False
        return True

    def report(self, part: str, said: Json | None) -> None:
        if changed := self._set_fault(part, said):
            if part == "camera":
                # Dice that lie there when it comes back may have been thrown at any time.
                (self._tray.clear if said else self._tray.spend)()
            self._announce(*changed)

    def _set_fault(self, part: str, said: Json | None) -> list[Json]:
        fault = said and {"part": part, **said}
        if self._faults.get(part) == fault:
            return []
        if fault:
            self._faults[part] = fault
            return [{"type": events.FAULT, **fault}]
        del self._faults[part]
        return [{"type": events.FAULT_CLEARED, "part": part}]

    @property
    def unwell(self) -> bool:
        return "books" in self._faults

    def _trouble(self, error: BooksError) -> None:
        if not self.unwell:
            log.error("%s", error)
        if isinstance(error, DamageError):
            self.found_damage()
        else:
            self._store.disconnect()
            self.report("books", message("cannot_write"))

    def found_damage(self) -> None:
        self._damaged = True
        self.report("books", message("cannot_write"))
        self.try_again()

    def try_again(self) -> None:
        """Find out whether the books can be written once more."""
        try:
            if self._damaged:
                said = self._store.mend()
                self._damaged = False
                self._befell(events.RECOVERED, said)
            self._journal().probe()
            self.report("books", None)
        except BooksError as error:
            self._damaged |= isinstance(error, DamageError)
            if not self._damaged:
                self._store.disconnect()

    def restore(self, staged: Journal) -> Json:
        said = self._store.replace(staged)
        self._notices = []
        self._tray.spend()
        self._tray.forget_the_call()
        self._befell(events.RESTORED, said)
        return said

    def _befell(self, kind: str, said: Json) -> None:
        self._notice(said)
        self._announce({"type": kind, **said})

    def _notice(self, said: Json) -> None:
        log.log(logging.INFO if said["code"] == "restored" else logging.WARNING, "%s", said["text"])
        self._notices = [*self._notices[-2:], said]

    def _retire_notices(self, entry: Entry) -> None:
        """Word of damage stays until a person opens a sitting; the rest, until play goes on."""
        if self._notices and entry.source != "mode":
            lasting = [said for said in self._notices if said["code"].startswith("recovered")]
            self._notices = [] if entry.do == "open" else lasting

    def _refresh(self) -> None:
        tip = self._store.tip
        if self._shown is None or self._shown[0] is not tip:
            self._shown = (tip, state_of(tip.book, tip.last))
        troubles = {"faults": list(self._faults.values()), "notices": self._notices}
        state = {"seq": tip.seq, **self._tray.amend(self._shown[1]), **troubles}
        waiting = why_not_counted(state) is None and not self.unwell
        # The view comes first: whoever sees the new state must not get the old epoch.
        self.view = CameraView(state["dice"], self._tray.epoch, waiting)
        self.state: Json = state

    def _announce(self, *happened: Json) -> None:
        self._refresh()
        self._tell(Update(self.state, happened))
