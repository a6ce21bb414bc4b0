#define CODEC_RAW 0
#define CODEC_ZIP 1
#define NUM_CODECS 2
int codec_use(int codec);
