void main() {
    fragment = page_texel(uv) * color;
}
