// Phong light. Colours are linear until `encode`.

vec3 reflected(vec3 normal, vec3 to_eye, vec3 to_light, vec3 albedo, float gloss, vec3 ambient,
               float power, vec3 rim_colour) {
    float facing = dot(normal, to_light);
    float diffuse = max(facing * 0.85 + 0.15, 0.0);
    float highlight = max(dot(2.0 * facing * normal - to_light, to_eye), 0.0);
    highlight *= highlight;
    highlight *= highlight;
    highlight *= highlight;
    float sharp = highlight * highlight;
    float rim = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    return albedo * (ambient + power * diffuse * vec3(1.0, 0.94, 0.86)) + rim * rim * rim * rim_colour +
           power * gloss * (0.12 * highlight + sharp * sharp) * vec3(1.0, 0.96, 0.9);
}

// Bright colours run to white, as on film, and not to a different hue.
vec3 encode(vec3 colour) {
    float excess = max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0);
    return sqrt(colour + 0.3 * excess);
}
