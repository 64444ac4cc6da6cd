; scroll.s: the camera, which moves only to the right, and the building of columns ahead of it.

.include "plumb-bob.inc"

.export scroll, extend_area, keep_hero_on_screen

HERO_SCREEN_X   = 112           ; the camera follows from here on
MAX_SCROLL      = 6             ; pixels a frame
RIGHTMOST_HERO  = SCREEN_WIDTH - CELL

.code

.proc scroll
    jsr check_loop
    lda scroll_lock
    bne build
    jsr follow_hero
build:
    ; Columns are counted modulo 256 here, which is ample for their difference.
    lda screen_x
    shift_right 4
    sta scratch
    lda build_page
    subtract screen_page
    shift_left 4
    ora build_x
    subtract scratch
    cmp #COLUMNS_AHEAD
    bcs done
    jsr build_column
    ; The level format has a maze check made again if this column has armed it anew.
    jsr check_loop
    jmp advance_column
done:
    rts
.endproc

.proc extend_area
    jsr build_column
    jmp advance_column
.endproc

; Builds one more column, for the grid and for the screen.
.proc build_column
    jsr compose_column
    jsr store_column
    jmp paint_column
.endproc

.proc follow_hero
    lda player_x
    subtract screen_x
    tay
    lda player_page
    sbc screen_page
    bmi done
    bne fastest
    tya
    subtract #HERO_SCREEN_X
    bcc done
    cmp #MAX_SCROLL
    bcc move
fastest:
    lda #MAX_SCROLL
move:
    add screen_x
    sta screen_x
    bcc done
    inc screen_page
done:
    rts
.endproc

; Keeps X.
.proc keep_hero_on_screen
    lda player_x
    subtract screen_x
    tay
    lda player_page
    sbc screen_page
    bmi left
    bne right
    cpy #RIGHTMOST_HERO + 1
    bcs right
    rts
left:
    lda #0
    beq stop                    ; always
right:
    lda #RIGHTMOST_HERO
stop:
    add screen_x
    sta player_x
    lda screen_page
    adc #0
    sta player_page
    store player_speed_x, 0
    rts
.endproc
