; levels.s: the worlds, and the pool that holds every area's streams.
;
; The editor rewrites all of this, so the tables have spare entries and the pool has spare room.
; With TIGHT_POOL it has next to none, which lets tests run out of space.

.include "plumb-bob.inc"

WORLD_CAPACITY = 8
LEVEL_CAPACITY = 40
AREA_CAPACITY  = 34
LOOP_CAPACITY  = 11

FULL_AREA_BYTES = 257 + 256
FULL_AREAS      = AREA_COUNT + 5
TIGHT_SPARE     = 8

.exportzp WORLD_CAPACITY, LEVEL_CAPACITY, AREA_CAPACITY, LOOP_CAPACITY
.export world_offsets, level_table, last_world
.export enemy_type_bases, enemy_low, enemy_high, object_type_bases, object_low, object_high
.export loop_worlds, loop_pages, loop_heights, loop_offsets
.export warp_destinations, halfway_pages, coin_quotas, streams_start, pool_end

.segment "LEVELS"

.include "demo-tables.inc"
last_world: .byte WORLD_COUNT - 1

.include "demo-streams.inc"
.ifdef TIGHT_POOL
    .res TIGHT_SPARE, $FF
.else
    .res FULL_AREAS * FULL_AREA_BYTES - (streams_end - streams_start), $FF
.endif
pool_end:
