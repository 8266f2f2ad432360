"""Which definition a name was meant for, by when it was spoken, however late it was decoded."""

from dataclasses import dataclass

_CARRY_OVER = 1.2  # seconds into a definition, in which little more than its number has been heard
_CARRY_OVER_SHARE = 0.6  # of a short one, much of which is its number
_ENDING, _ENDING_SHARE = 1.0, 0.4  # the seconds before its end, and at least this much of a long one


@dataclass(frozen=True)
class _Offer:
    position: int
    began: float
    own_from: float  # names are for this one from now on
    carried_until: float  # and until now for the one before


class Offers:
    """Times are on the clock of captured samples."""

    def __init__(self) -> None:
        self._offers: list[_Offer] = []

    @property
    def latest(self) -> int | None:
        return self._offers[-1].position if self._offers else None

    def read(self, position: int, began: float, ended: float) -> None:
        seconds = ended - began
        carried_until = began + min(_CARRY_OVER, _CARRY_OVER_SHARE * seconds)
        own_from = max(ended - max(_ENDING, _ENDING_SHARE * seconds), carried_until)
        self._offers.append(_Offer(position, began, own_from, carried_until))

    def broken_off(self, position: int, began: float, ended: float) -> None:
        """The table goes back to the definition before."""
        before = self.latest or position
        self._offers.append(_Offer(position, began, ended, began + _CARRY_OVER))
        self._offers.append(_Offer(before, ended, ended, ended))

    @staticmethod
    def well_into(spoken: float, began: float) -> bool:
        """Whether enough of a definition had been heard for a call to be about that one."""
        return spoken >= began + _CARRY_OVER

    def too_late(self, spoken: float, began: float) -> bool:
        """Whether a name was for the latest definition, though another `began` to be read and is not over."""
        return bool(self._offers) and self._offers[-1].own_from <= spoken < began + _CARRY_OVER

    def meant(self, spoken: float) -> tuple[int, ...]:
        """One position, or two where it is in doubt, or none if nothing had been read."""
        earlier = [offer for offer in self._offers if offer.began <= spoken][-2:]
        if len(earlier) < 2 or spoken >= earlier[-1].own_from:
            return tuple(offer.position for offer in earlier[-1:])
        before, offer = earlier
        meant = [before] if spoken < offer.carried_until else [before, offer]
        return tuple(dict.fromkeys(each.position for each in meant))
