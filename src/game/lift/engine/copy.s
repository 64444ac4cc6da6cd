; copy.s: copies the bank that it stands in, which is at $8000, to the cartridge's RAM.
;
; The game waits for the PPU twice as it starts. Each half fits in one of those waits, so the game
; starts on the same frame as ever.

.include "module.inc"

export first_half, COPY_FIRST_HALF
export second_half, COPY_SECOND_HALF

WINDOW = $8000
RAM    = $6000

FIRST_PAGES = 10                ; 24,300 cycles, of 27,300
ALL_PAGES   = 22                ; 28,900 more, of 29,700; as PL_LIFT_IMAGE_SIZE

.macro copy_pages first, count
    .local next
    ldx #0
next:
    .repeat count, page
        lda WINDOW + (first + page) * $100, x
        sta RAM + (first + page) * $100, x
    .endrepeat
    inx
    bne next
    rts
.endmacro

first_half:
    copy_pages 0, FIRST_PAGES

second_half:
    copy_pages FIRST_PAGES, ALL_PAGES - FIRST_PAGES
