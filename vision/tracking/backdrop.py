"""What the bare table looks like in the present light."""

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import (
    BARE,
    COVERED,
    LEAST_VEIL,
    SQUARE,
    classify,
    levels_of,
    noise_in,
    veiled_in,
)
from vision.tracking.former import Former, Pictures
from vision.tracking.ghost import PLAINER, LoneGhosts, is_a_ghost, step_across
from vision.tracking.light import commonest_gain
from vision.tracking.pattern import cover_what_hides_the_pattern, is_patterned
from vision.tracking.shake import allow_for_shake
from vision.tracking.thumbnails import HAND

SAME_COLOUR = 12.0  # levels of 255
LEAST_FLOOR = 0.2  # of the picture: more than a palm usually takes


def _usual_colour(bare: Image, tray: Image | None) -> Image:
    """The cloth's: the commonest in the tray, even if a hand and the rim take more room."""
    grid = bare[::8, ::8]
    colours = grid.reshape(-1, 3)
    near = np.abs(colours - colours[::7, None]).mean(axis=2) < SAME_COLOUR
    if tray is not None:
        support = near[:, tray[::8, ::8].ravel() > 0].sum(axis=1)
    else:
        # The table around a tray may fill more of the picture, but it reaches the picture's edge.
        edge = np.ones(grid.shape[:2], bool)
        edge[1:-1, 1:-1] = False
        shares = near.mean(axis=1)
        support = shares + ((shares > LEAST_FLOOR) & ~near[:, edge.ravel()].any(axis=1))
    usual: Image = np.median(colours[near[support.argmax()]], axis=0)
    return usual


def _shows(other: Image, now: Image, bare: Image) -> Image:
    """Where another picture of the table has come to show."""
    shown, known = (levels_of(cv2.absdiff(each, other)) for each in (now, bare))
    shows: Image = (shown < SAME_COLOUR) & (shown < known / 2)
    return shows


def _broad(mask: Image) -> Image:
    """Specks in the cloth come and go as the camera shakes, but a hand or a die is broad."""
    cores = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, SQUARE)
    broad: Image = mask & (cv2.dilate(cores, SQUARE, iterations=2) > 0)
    return broad


class Backdrop:
    """Its pictures are thumbnails. In places it keeps a second one, and goes back if that shows."""

    def __init__(self, first: Image, tray: Image | None = None) -> None:
        self._tray = tray
        self._bare: Image = first.astype(np.float32)
        self._first = self._bare  # without the guesses at what a hand or a die had hidden
        self._other: Image = self._bare.copy()
        # Where the other picture is the table beneath a thing that was taken in, and where it is
        # not known which of the two is the table.
        self._laid, self._contested = np.zeros((2, *first.shape[:2]), bool)
        # Where that thing seems to have gone, so that the two pictures have changed places.
        self._lifted = np.zeros(first.shape[:2], bool)
        self._proven = np.zeros(first.shape[:2], bool)  # where the table has been seen bare again
        self._usual = _usual_colour(self._bare, self._tray)
        self._gain = np.ones(3, np.float32)
        self._noise = 0.0  # at the last look
        # Whether a hand in the first picture has left a ghost, and whether nothing else differs.
        self.has_a_ghost = self._haunted = False
        self.ghosts = LoneGhosts(first)
        self._former = Former()
        self._patterned = is_patterned(self._bare)  # so no one colour is the cloth's

    @property
    def bare(self) -> Image:
        return self._lit(self._bare)

    @property
    def overlaid(self) -> Image:
        """A mask of the things that were taken in, and still lie there."""
        overlaid: Image = self._laid & ~self._lifted
        return overlaid

    def has_left(self, within: Image) -> bool:
        """Whether this overlay is really the table, from which a first picture's cup has gone."""
        return step_across(self._other, within) > PLAINER * step_across(self._bare, within)

    def classes_of(self, view: Image, new: bool) -> Image:
        """What lies on each pixel. While the table is `new`, its first picture is in doubt."""
        now = view.astype(np.float32)
        if former := self._former.back_in(now):
            self._bare, self._first, self._other, self._laid, self._contested, self._lifted = former
            self._usual, self._gain = _usual_colour(self._bare, self._tray), np.ones(3, np.float32)
        self._gain, _ = commonest_gain(now, self._bare, self._gain)
        bare = allow_for_shake(self.bare, now)
        self._noise = noise_in(now, bare)
        classes = classify(now, bare, veiled_in(now, bare), self._noise)
        cover_what_hides_the_pattern(classes, now, bare)
        if (differs := (self._laid | self._contested) & (classes > BARE)).any():
            shows = differs & _shows(self._lit(self._other), now, bare)
            self._change_to(self._other, shows, classes)
            self._lifted ^= shows
        if new or self.has_a_ghost:
            self._doubt_the_first(now, bare, classes, new)
        self.ghosts.watch(classes > BARE, self.overlaid, now, bare)
        if self._patterned or not new:
            self._proven |= classes == BARE
        return classes

    def keep_as_the_table(self) -> None:
        """It is then gone back to, if a lid or the dark is learnt and later goes."""
        masks = self._laid, self._contested, self._lifted
        self._former.keep(Pictures(self._bare, self._first, self._other, *masks))

    def forget_the_ghost(self) -> None:
        """Ahead of taking in the table, so that the hand is not kept as what lies beneath."""
        self.has_a_ghost = self._haunted = False
        self._proven[:] = False

    def take_in(self, view: Image, where: Image) -> None:
        """These pixels have stayed put, and are now part of the table."""
        seen, other = view.astype(np.float32), self._lit(self._other)
        changed = self._differs(seen, other)
        # Where one thing has been lifted and another has come, the table is in the usual picture.
        if (replaced := where & changed & self._laid & self._lifted).any():
            other = np.where(replaced[..., None], self.bare, other)
            changed = self._differs(seen, other)
        # What had the cloth's own colour was no hand or die, though it has not been seen since.
        table = self._proven | (levels_of(other - self._plain(other)) < SAME_COLOUR)
        known = (~self._contested | self._laid) & ~self.ghosts.mask
        self._laid[where] = (changed & table & known)[where]
        self._contested &= ~where
        self._lifted &= ~where
        self._bare = np.where(where[..., None], seen, self.bare)
        self._other = np.where((self._laid | self._contested)[..., None], other, self._bare)
        self._usual = _usual_colour(self._bare, self._tray)
        self._first = np.where(where[..., None], seen, self._lit(self._first))
        self._gain = np.ones(3, np.float32)
        self._former.note_learnt(self._bare)

    def believed(self, classes: Image, view: Image, spots: tuple[Image, Image]) -> Image:
        """The classes of these pixels, as far as they can be trusted.

        A hand or a die may have lain in the first picture. So until a place is seen to be as it
        was, it is known only by the table's commonest colour.
        """
        own: Image = classes[spots] * ~self.ghosts.mask[spots]
        if self._haunted:
            return np.zeros_like(own)
        if (doubted := (own > BARE) & ~self._proven[spots]).any():
            seen = view[spots][None].astype(np.float32)
            plain = self._plain(seen)
            unusual = classify(seen, plain, levels_of(seen - plain) > LEAST_VEIL, self._noise)[0]
            np.minimum(own, unusual, out=own, where=doubted)
        return own

    def gone(self, classes: Image, view: Image) -> Image:
        """A mask of what seems covered only because a thing lay there in the first picture."""
        if self._haunted:
            return np.ones_like(classes)
        mask: Image = ((classes == COVERED) & ~self._proven).view(np.uint8)
        if mask.any():
            spots = np.divmod(np.flatnonzero(mask), mask.shape[1])
            mask[spots] = self.believed(classes, view, spots) < COVERED
        return cv2.max(mask, self.ghosts.mask.view(np.uint8))

    def _doubt_the_first(self, now: Image, bare: Image, classes: Image, new: bool) -> None:
        """Where plain cloth shows, a hand or a die has left, or a sleeve of its colour has come."""
        differs = (classes > BARE) | self._contested
        unlit = cv2.transform(now, np.diag(1 / self._gain))
        self._haunted = is_a_ghost(differs, now, self._lit(self._first))
        if self._haunted:
            self.has_a_ghost = True
            self._patterned |= is_patterned(now)
            self._usual = _usual_colour(unlit, self._tray)  # it may have been the hand's
        if not new or (self._patterned and np.count_nonzero(differs) > HAND):
            return
        plain = (classes > BARE) & _shows(self._plain(now), now, bare)
        self._change_to(unlit, _broad(plain), classes)
        if self._haunted:
            self._first, self._other = self._bare, self._bare.copy()
            self._laid[:] = self._contested[:] = self._lifted[:] = False

    def _differs(self, seen: Image, table: Image) -> Image:
        return classify(seen, table, veiled_in(seen, table), self._noise) > BARE

    def _plain(self, like: Image) -> Image:
        height, width = like.shape[:2]
        return cv2.repeat(self._lit(self._usual.astype(np.float32)[None, None]), height, width)

    def _lit(self, picture: Image) -> Image:
        return np.minimum(cv2.transform(picture, np.diag(self._gain)), 255)

    def _change_to(self, picture: Image, where: Image, classes: Image) -> None:
        """What seems to have left may only be under a hand of the cloth's colour, so it is kept."""
        bare, mask = self._bare, where.view(np.uint8)
        self._bare = cv2.copyTo(picture, mask, bare.copy())
        self._other = cv2.copyTo(bare, mask, self._other)
        self._contested |= where
        np.putmask(classes, where, BARE)
