// Finds where a point of the map is on the surface. With the texts that it needs, this takes a driver
// longer to compile than all the rest of a shader, so it is left out of those that can do without.
Footing footing_at(vec2 point) {
    Shape shape = Shape(u_surface, u_is_band, Placement(u_transform, u_focus, u_strength), u_map_width,
                        u_map_height, u_curl, u_sheet_origin, u_flat_east, u_flat_south, u_links, u_held_cells);
    SheetPoint at = sheet_point(shape, point);
    return Footing(point, sheet_frame(shape, at), at.distance, at.hidden);
}
