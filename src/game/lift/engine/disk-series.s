; disk-series.s: leads the loaders of a disk's two series to the one in streams.s.
;
; Each is called as that is. AREA_BANKS has the lettered worlds in its second half, and LAST_TABLE
; is where the last byte of the address has been stored already.

.include "module.inc"

import first_table, OBJECT_LOW
import second_table, SECOND_OBJECT_LOW
import last_byte, LAST_BYTE
import area_pointer, AREA_POINTER
import load_streams, LOAD_STREAMS

export open_first, OPEN_FIRST_SERIES
export open_second, OPEN_SECOND_SERIES

open_first:
    lda first_table, y
    clc
    bcc open                    ; always
open_second:
    lda second_table, y
    sec

; The carry is the series.
.proc open
    sta last_byte
    lda area_pointer
    pha
    php
    asl
    plp
    ror
    sta area_pointer
    ldy #0
    jsr load_streams
    tay
    pla
    sta area_pointer
    tya
    rts
.endproc
