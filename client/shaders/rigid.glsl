// For a thing that stands on one point. The game finds its footing once, for all of its vertices.
#ifdef VERTEX
// This has the footing's point, distance and hiddenness.
uniform vec4 u_anchor;
uniform mat4 u_frame;

Footing rigid_footing() {
    return Footing(u_anchor.xy, u_frame, u_anchor.z, u_anchor.w);
}
#endif
