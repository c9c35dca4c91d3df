// Two thirds of Tesseract's start go on a table of look-alike letters that only its legacy engine
// consults: a build without that engine leaves the call out. No setting does, so this
// takes the place of the library's loader. Should its name change, the start is just slow again.
namespace tesseract {

class UNICHARSET;

class UnicharAmbigs {
	void LoadUniversal(const UNICHARSET &encoder, UNICHARSET *all);
};

__attribute__((weak)) void UnicharAmbigs::LoadUniversal(const UNICHARSET &, UNICHARSET *) {}

} // namespace tesseract
