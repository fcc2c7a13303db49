// Doubles the light with a cubic B-spline, times amounts.x. Alpha is amounts.y, for the blend to weigh the target by.
// amounts.z is 1 for the last pass, which draws on the picture.

void main() {
    // A pixel's centre is always a quarter of a texel from the source's, so the spline's weights are 1, 121, 235 and
    // 27 in 384, one way round or the other. Two filtered samples an axis give those.
    vec2 pixel = floor(gl_FragCoord.xy - origin);
    vec2 centre = floor(0.5 * pixel) + 0.5, way = 2.0 * mod(pixel, 2.0) - 1.0;
    vec2 behind = centre - way * (27.0 / 262.0), ahead = centre + way * (123.0 / 122.0);
    const float share = 122.0 / 384.0;
    vec3 light = mix(mix(source_at(behind), source_at(vec2(ahead.x, behind.y)), share),
                     mix(source_at(vec2(behind.x, ahead.y)), source_at(ahead), share), share).rgb * amounts.x;
    if (amounts.z > 0.0) {
        // Strong light nears white smoothly, where clipping would draw an outline.
        light = 1.0 - exp(-light);
        // Under half a step of 8 bits either way, so that darkness stays as it is.
        float noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
        light = max(light + min(light, 0.9 / 255.0) * noise, 0.0);
    }
    fragment = vec4(light, amounts.y);
}
