game_dep = base_dep
