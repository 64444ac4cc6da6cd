; warps.s: warp zones, whose pipes lead to other worlds.

.include "plumb-bob.inc"

.export open_warp_zone, take_warp

FIRST_WORLD_ZONE = 4            ; values of warp_zone
INDOOR_ZONE      = 5
OUTDOOR_ZONE     = 6
PIPES            = 3
MIDDLE_PIPE_X    = $60          ; within the page
RIGHT_PIPE_X     = $A0

.code

.proc open_warp_zone
    ldx #FIRST_WORLD_ZONE
    lda world
    beq chosen
    ldx #INDOOR_ZONE
    lda area_type
    cmp #TYPE_GROUND
    bne chosen
    ldx #OUTDOOR_ZONE
chosen:
    stx warp_zone

    lda welcome_address
    ldy welcome_address + 1
    jsr start_message
    jsr find_destinations
    ldx #0
label:
    lda warp_destinations, y
    jsr number_character
    sta message_values, x
    txa
    shift_left 2                ; each number is a packet of four bytes
    adc pipes_place
    sta message_places, x
    iny
    inx
    cpx #PIPES
    bne label
.endproc
    ; falls through

.proc remove_dwellers
    ldx #ENEMY_SLOTS - 1
next:
    lda body_id, x
    cmp #ID_DWELLER
    bne skip
    jsr remove_body
skip:
    dex
    bpl next
    rts
.endproc

; Returns the offset of the zone's row of warp_destinations in Y.
.proc find_destinations
    lda warp_zone
    and #%11
    shift_left 2
    tay
    rts
.endproc

; Goes to the world of the pipe that the hero is in.
.proc take_warp
    jsr find_destinations
    lda player_x
    cmp #MIDDLE_PIPE_X
    bcc chosen
    iny
    cmp #RIGHT_PIPE_X
    bcc chosen
    iny
chosen:
    ldx warp_destinations, y
    dex
    store hidden_life, 1
    jmp start_world
.endproc
