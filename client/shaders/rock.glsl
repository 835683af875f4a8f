// A cave's rock.
VARYING vec3 v_normal;
VARYING float v_height;
VARYING float v_hiding;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
// How far round the line from the camera to the head the rock is cut away.
uniform float u_clearing;

void main() {
    place_on_map(a_position.xz, a_position.y);
    v_normal = a_normal;
    v_height = a_position.y + 0.9 * a_normal.x * a_normal.z;
    vec3 sight = seen_from(u_eye_point, u_viewer_point, u_curvature);
    float along = dot(-v_to_eye, normalize(sight));
    float off_sight = length(v_to_eye + along * normalize(sight));
    v_hiding = 0.3 * min(min(u_clearing - off_sight, length(sight) - 0.5 - along), 2.0 * a_position.y - 1.6);
}
#else
void main() {
    // Derivatives are undefined once a neighbouring pixel has been discarded.
    vec3 facet = normalize(cross(dFdx(v_to_eye), dFdy(v_to_eye)));
    clip();
    // The rock fades by dithering, which needs no sorting.
    if (v_hiding > -0.16 * fract(52.983 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837))))) {
        discard;
    }
    // Most of each facet's own normal makes it look like crumpled paper.
    vec3 normal = normalize(0.4 * v_normal + facet * sign(dot(facet, v_to_eye)));
    float stratum = abs(fract(0.55 * v_height) - 0.5);
    vec3 albedo = mix(vec3(1.0), accent(), 0.4 - 0.12 * smoothstep(0.1, 0.2, stratum));
    o_colour = vec4(finish(phong(normal, albedo, 0.0)), 1.0);
}
#endif
