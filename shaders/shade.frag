// What a host's own function takes the place of.

vec4 shade(mote_particle particle) {
    return particle.color;
}
