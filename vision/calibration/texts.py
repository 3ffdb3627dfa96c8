"""What a calibration tells the croupier."""

TEXTS = {
    "uncalibrated": "The table is not calibrated. It plays, but counts dice anywhere in view.",
    "calibrated": "The table is calibrated.",
    "empty_the_tray": "Empty the tray, take your hands out of view, and then go on.",
    "dice_in_view": "There are still dice in view. Take them away, and then go on.",
    "keep_still": "Keep out of view for a moment.",
    "throw": "Pick up the dice and throw all {dice}, to a new part of the tray each time.",
    "passed": "Calibration passed. A die is {die_size} pixels across.",
    "failed": "Calibration failed, and nothing was changed. Put this right and try again.",
    "too_dark": "The picture is too dark. Put more light on the tray.",
    "glare": "There is glare on the tray. Move the lamp to one side, or put a diffuser over it.",
    "too_small": "The dice are too small in the picture. Lower the camera, or use larger dice.",
    "out_of_focus": "The picture is out of focus. Focus the lens on the dice, and wipe it.",
    "hard_to_read": "The dice were hard to read. Aim the camera straight down, or try other dice.",
    "no_throw_seen": "No throw was seen. Check that the tray is in the picture, and in focus.",
    "no_outline": "The tray's edge was not found, so dice count anywhere in view.",
    "not_saved": "The calibration could not be saved. Check that the disk has room.",
}
