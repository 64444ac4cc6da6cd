; records.s: reading the enemy stream as the screen advances.

.include "plumb-bob.inc"

.export read_enemies, restart_enemies
.export enemy_position := offset, enemy_record_page := page, enemy_page_counted := counted
.importzp LACKING_COUNT

END_OF_ENEMIES = $FF
ROW_LINK       = 14
ROW_SKIP       = 15
HARD_ONLY      = %01000000
ID_BITS        = %00111111
ENTRY_PAGE     = %00011111
RECORD_BYTES   = 2

LOOK_AHEAD        = 48          ; pixels past the screen's right edge
RECORDS_PER_FRAME = 8
CREATURE_DROP     = 8           ; ids below ID_FLAME start this far below their row

; Bits of a group's id, less ID_FIRST_GROUP
GROUP_OF_THREE  = %001
GROUP_HIGH      = %010
GROUP_OF_SNAILS = %100
GROUP_SPACING   = 24
GROUP_LOW_Y     = 11 * CELL + CREATURE_DROP
GROUP_HIGH_Y    = 7 * CELL + CREATURE_DROP

.zeropage
row:       .res 1
details:   .res 1               ; the record's second byte
remaining: .res 1
members:   .res 1

.segment "AREA"
offset:  .res 1
page:    .res 1
counted: .res 1                 ; `page` is already that of the next record

.code

.proc restart_enemies
    store offset, 0
    sta page
    sta counted
    jmp remove_enemies
.endproc

; Records wait while every slot is full.
.proc read_enemies
    store remaining, RECORDS_PER_FRAME
next:
    ldx #ENEMY_SLOTS - 1
slot:
    lda body_active, x
    beq free
    dex
    bpl slot
    rts
free:
    jsr read_record
    jcc run_frenzy
    dec remaining
    bne next
    rts
.endproc

; Clears the carry if the next record is not due yet.
.proc read_record
    ldy offset
    lda (enemy_stream), y
    cmp #END_OF_ENEMIES
    beq not_due
    tax
    and #%1111
    sta row
    txa
    and #%11110000
    sta spawn_x
    iny
    lda (enemy_stream), y
    sta details

    lda counted
    bne placed
    lda details
    bmi next_page
    lda row
    cmp #ROW_SKIP
    beq skip_pages
placed:
    lda page
    sta spawn_page
    ; From the right edge, since after a maze the left one may be on the page before 0.
    ldx screen_page
    inx
    stx scratch
    lda spawn_x
    subtract screen_x
    tay
    lda spawn_page
    sbc scratch
    bcc behind
    bne not_due
    cpy #LOOK_AHEAD
    bcs not_due
    lda row
    cmp #ROW_LINK
    beq take_link
    jsr take_enemy
    jmp next_record
behind:
    lda row
    cmp #ROW_LINK
    beq take_link
    bne next_record             ; always
next_page:
    inc page
    inc counted
    bne placed                  ; always
not_due:
    clc
    rts
.endproc

.proc skip_pages
    lda details
    and #ID_BITS
    sta page
    jsr next_record
    inc counted
    rts
.endproc

.proc take_link
    ldy offset
    iny
    iny
    lda (enemy_stream), y
    tax
    shift_right 5
    cmp world
    bne done
    txa
    and #ENTRY_PAGE
    sta entry_page
    lda details
    sta area_pointer
done:
    inc offset
.endproc
    ; falls through

.proc next_record
    lda offset
    add #RECORD_BYTES
    sta offset
    store counted, 0
    sec
    rts
.endproc

.proc take_enemy
    lda details
    and #HARD_ONLY
    beq wanted
    lda hard_mode
    beq done
wanted:
    lda details
    and #ID_BITS
    sta details
    ldy #LACKING_COUNT
lacking:
    cmp lacking_ids - 1, y
    beq done
    dey
    bne lacking

    store spawn_y_high, ON_SCREEN
    lda details
    cmp #ID_FIRST_GROUP
    bcs spawn_group
    jsr is_frenzy
    jeq set_frenzy
    lda row
    shift_left 4
    ldy details
    cpy #ID_FLAME
    bcs placed
    ora #CREATURE_DROP
placed:
    sta spawn_y
    tya
    jmp spawn_for_quest
done:
    rts
.endproc

; Spawns id A, except that the second quest has steel snails for walkers.
.proc spawn_for_quest
    cmp #ID_WALKER
    bne chosen
    ldy second_quest
    beq chosen
    lda #ID_STEEL_SNAIL
chosen:
    jmp spawn_enemy
.endproc

; A group starts at the screen's right edge, wherever its record is.
.proc spawn_group
    subtract #ID_FIRST_GROUP
    sta details
    and #GROUP_OF_THREE
    ora #2
    sta members
    ldy #GROUP_LOW_Y
    lda details
    and #GROUP_HIGH
    beq aim
    ldy #GROUP_HIGH_Y
aim:
    lda #SCREEN_WIDTH - 1
    jsr aim_at_screen
next:
    ldy #ID_WALKER
    lda details
    and #GROUP_OF_SNAILS
    beq chosen
    ldy #ID_SNAIL
chosen:
    tya
    jsr spawn_for_quest
    lda spawn_x
    add #GROUP_SPACING
    sta spawn_x
    bcc moved
    inc spawn_page
moved:
    dec members
    bne next
    rts
.endproc
