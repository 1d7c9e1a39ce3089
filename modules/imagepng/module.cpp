// PNG, through libpng. Its simplified interface would apply gamma, which the games ignore.
#include <bw/image.hpp>
#include <bw/kit/binary.hpp>

#include <png.h>

namespace bw {
namespace {

constexpr std::uint64_t best_deflate_ratio = 1032;

class Decoder {
public:
    explicit Decoder(Bytes file)
        : file_(file), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, give_up,
                                                   [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    Result<bw_image_header> read_header() {
        if (!info_)
            return Error{"libpng could not start."};
        BW_CHECK(attempt([&] {
            png_set_read_fn(png_, this, read);
            // Skips text and colour profiles without unpacking them.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        }));
        return bw_image_header{png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    }

    std::uint64_t unpacked_size() const {
        return std::uint64_t{png_get_rowbytes(png_, info_)} * png_get_image_height(png_, info_);
    }

    Status read_pixels(Pixels pixels) {
        return attempt([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
            const int passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            const std::size_t width = png_get_image_width(png_, info_);
            for (int pass = 0; pass < passes; ++pass)
                for (std::size_t row = 0; row < pixels.size(); row += width)
                    png_read_row(png_, reinterpret_cast<png_bytep>(&pixels[row]), nullptr);
        });
    }

private:
    static void give_up(png_structp png, png_const_charp reason) {
        static_cast<Decoder*>(png_get_error_ptr(png))->reason_ = reason;
        png_longjmp(png, 1);
    }

    static void read(png_structp png, png_bytep out, std::size_t size) {
        Decoder& self = *static_cast<Decoder*>(png_get_io_ptr(png));
        if (size > self.file_.size() - self.offset_)
            png_error(png, "the file is cut off");
        std::memcpy(out, self.file_.data() + self.offset_, size);
        self.offset_ += size;
    }

    /// The library fails by jumping out of `step`, so that must own nothing with a destructor.
    template <class Step>
    Status attempt(const Step& step) {
        if (setjmp(png_jmpbuf(png_)) != 0)
            return error_at(offset_, "The PNG image cannot be read: " + reason_ + ".");
        step();
        return {};
    }

    Bytes file_;
    std::size_t offset_ = 0;
    std::string reason_;
    png_structp png_;
    png_infop info_;
};

Result<bw_image_header> read_header(std::string_view, Bytes start) {
    return Decoder(start).read_header();
}

Status decode(const ImageFile& file, ImageSink sink) {
    Decoder decoder(file.bytes);
    BW_TRY(header, decoder.read_header());
    if (decoder.unpacked_size() > file.bytes.size() * best_deflate_ratio)
        return too_short_for(file.bytes, header.width, header.height);
    BW_TRY(pixels, sink.allocate(header.width, header.height));
    return decoder.read_pixels(pixels);
}

constexpr ImageFormat png{"png", read_header, decode};

} // namespace
} // namespace bw

BW_MODULE("imagepng", bw::provide_image<bw::png>("png"));
