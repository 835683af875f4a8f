// For fragment shaders: the cut-away, Phong light and haze. Colours are linear until `finish`.

const float CUT_FADE = 0.16;

// Fades by dithering, which needs no sorting.
void cut_away(float depth) {
    float noise = fract(52.983 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837))));
    if (depth > -CUT_FADE * noise) {
        discard;
    }
}

vec3 phong(vec3 position, vec3 normal, vec3 albedo, float gloss) {
    vec3 to_eye = normalize(u_eye - position);
    float facing = dot(normal, u_light);
    float diffuse = max(facing * 0.85 + 0.15, 0.0);
    float highlight = max(dot(2.0 * facing * normal - u_light, to_eye), 0.0);
    highlight *= highlight;
    highlight *= highlight;
    highlight *= highlight;
    float sharp = highlight * highlight;
    float rim = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    rim *= rim * rim;
    vec3 ambient = 0.10 + 0.6 * u_sky_light;
    return albedo * (ambient + diffuse * vec3(1.0, 0.94, 0.86)) +
           gloss * (0.12 * highlight + sharp * sharp) * vec3(1.0, 0.96, 0.9) + 0.42 * rim * u_accent;
}

// Bright colours run to white, as on film, and not to a different hue.
vec3 encode(vec3 colour) {
    float excess = max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0);
    return sqrt(colour + 0.3 * excess);
}

vec3 finish(vec3 colour, vec3 position) {
    float beyond = max(distance(position, u_eye) / u_fog_start - 1.0, 0.0);
    return encode(mix(colour, 0.5 * u_sky_light + u_sky_dark, 0.85 * beyond / (beyond + 0.9)));
}
