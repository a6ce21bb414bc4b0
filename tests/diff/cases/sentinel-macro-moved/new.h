#define CODEC_RAW 0
#define CODEC_ZIP 1
#define CODEC_LZ 2
#define NUM_CODECS 3
int codec_use(int codec);
