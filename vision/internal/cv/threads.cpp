#include <opencv2/core.hpp>

extern "C" void crossfoot_one_thread(void) { cv::setNumThreads(0); }
