; boot.s: brings the engine into the cartridge's RAM. It follows the start of the mapper in
; io/loader/loader.s, and stands where that had its own copying.
;
; A wait for the PPU misses a frame if it reads the status just as that is set. Its loop takes 7
; cycles, so each delay here is a multiple of 7: the game then reads on the same cycles as ever.

.include "module.inc"

import_byte image_bank, RAM_IMAGE
import_byte window_register, WINDOW_REGISTER
import_byte usual_bank, USUAL_BANK
import game_reset, GAME_RESET
import copy_first_half, COPY_FIRST_HALF
import copy_second_half, COPY_SECOND_HALF

export boot, BOOT
export finish_boot, FINISH_BOOT
export boot_at_once, BOOT_AT_ONCE

PPU_CONTROL = $2000
PPU_STATUS  = $2002

OLD_LOADER_SIZE = 65

; A Famicom's Reset leaves the NMI on, and its handler may be in the bank that is switched out.
.macro stop_nmi
    lda #0
    sta PPU_CONTROL
.endmacro

boot_at_once:
    stop_nmi
    jsr show_image
    jsr copy_second_half
boot:
    stop_nmi
    jsr show_image
    jsr copy_first_half
    jsr show_game
    jmp game_reset              ; 24,549 cycles since power-on

finish_boot:
    jsr show_image
    jsr copy_second_half
    jsr show_game
    jmp wait                    ; 29,001 since the first wait
wait:
    lda PPU_STATUS
    bpl wait
    rts

show_game:
    lda #usual_bank
    bpl show                    ; always
show_image:
    lda #image_bank
show:
    ldx #window_register
    stx BANK_SELECT
    sta BANK_DATA
    rts

.assert * - boot_at_once <= OLD_LOADER_SIZE, error, "this would overwrite what follows the loader"
