/* A library that another sample links against. */
int sample_helper(void) {
    return 1;
}
