render_dep = base_dep
