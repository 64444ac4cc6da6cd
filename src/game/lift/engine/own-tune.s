; own-tune.s: has the game ask for an area's own tune, wherever it would ask for that of its type.

.include "module.inc"
.include "tunes.inc"

import_byte stream, OBJECT_STREAM
import open_section, OPEN_SECTION
import close_bank, CLOSE_BANK
import choices, USUAL_TUNES

export own_tune, OWN_TUNE
export place, TUNE_PLACE
export read_own_tune, READ_OWN_TUNE
export choose_tune, CHOOSE_TUNE

SETUP_TUNE = 0                  ; as in level/format/pl-annex.c

.bss
own_tune: .res 1
place:    .res 1

.code

; Called as an area opens.
.proc read_own_tune
    ldx #SECTION_SETUP
    jsr open_section
    lda #0
    bcs store
    ldy #SETUP_TUNE
    lda (stream), y
    pha
    jsr close_bank
    pla
store:
    sta own_tune
    rts
.endproc

; In the place of the game's read of entry Y of its choices. Returns the bit to ask for. Keeps X.
.proc choose_tune
    lda own_tune
    bne own
    lda choices, y
    rts
own:
    tay
    lda #0
    sta place
    lda #TUNE_OVERWORLD
    cpy #FIRST_EXTRA
    bcs done
next:
    dey
    beq done
    asl
    bne next                    ; always
done:
    rts
.endproc
