/* What the companion must have in RAM, on every chip: whole modules, and functions that are never
   inlined. */

ASSERT(_ram_span_end > _ram_span_start,
       "ld/rwtext_hook.x has no match for tiltoy_paint::span")
ASSERT(_ram_field_end > _ram_field_start,
       "ld/rwtext_hook.x has no match for tiltoy_paint::field")
ASSERT(_ram_canvas_end > _ram_canvas_start,
       "ld/rwtext_hook.x has no match for tiltoy_paint::canvas")
ASSERT(_ram_glyph_end > _ram_glyph_start,
       "ld/rwtext_hook.x has no match for Glyph::draw")
ASSERT(_ram_painter_end > _ram_painter_start,
       "ld/rwtext_hook.x has no match for tiltoy_paint::painter")
ASSERT(_ram_physics_end > _ram_physics_start,
       "ld/rwtext_hook.x has no match for tiltoy_physics")
ASSERT(_ram_balls_end > _ram_balls_start,
       "ld/rwtext_hook.x has no match for Balls::advance")
ASSERT(_ram_liquid_picture_start > _ram_liquid_start && _ram_liquid_end > _ram_liquid_picture_start,
       "ld/rwtext_hook.x has no match for tiltoy_liquid::flow or tiltoy_liquid::picture")
ASSERT(_ram_arc_end > _ram_arc_start,
       "ld/rwdata_hook.x has no match for tiltoy_paint::oval::ARC")
