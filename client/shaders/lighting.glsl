// Phong light. Colours are linear, and their square roots are what the screen shows.

// Light runs from the tint of shade to the full colour. Paper has no gloss.
vec3 reflected(vec3 normal, vec3 to_eye, vec3 to_light, vec3 albedo, float gloss, float ambient,
               float power) {
    float light = clamp(ambient + power * dot(normal, to_light), 0.0, 1.0);
    vec3 colour = albedo * mix(u_shade * (1.0 - 0.6 * gloss), vec3(1.0 + 0.5 * gloss), light);
    float shine = dot(normal, normalize(to_light + to_eye));
    float highlight = 0.03 * smoothstep(0.8, 1.0, shine) + 0.4 * smoothstep(0.982, 0.995, shine);
    return mix(min(colour, 1.0), vec3(1.0), gloss * highlight);
}

// The ink that outlines a snake leans to the snake's own colour.
vec3 ink_of(vec3 colour) {
    return u_ink * (0.5 + 2.0 * colour);
}

// A round thing has a line round it, where it faces the eye less squarely than `width`.
vec3 outlined(vec3 colour, vec3 line, float facing, float width) {
    return mix(line, colour, smoothstep(width - 0.07, width + 0.03, facing));
}
