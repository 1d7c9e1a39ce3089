// JPEG, through libjpeg-turbo.
#include <bw/image.hpp>
#include <bw/kit/binary.hpp>

#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>
// After jpeglib.h, whose settings decide how the messages are numbered.
#include <jerror.h>

namespace bw {
namespace {

/// Every block of 8 by 8 pixels takes at least one bit.
constexpr std::uint64_t most_pixels_a_byte = 512;
/// Real progressive files have about ten, and each is a pass over the whole image.
constexpr int most_scans = 500;

class Decoder {
public:
    explicit Decoder(Bytes file) : file_(file) {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = give_up;
        errors_.emit_message = [](j_common_ptr state, int) {
            // Left alone, the library would paint the rest grey.
            if (state->err->msg_code == JWRN_JPEG_EOF)
                give_up(state);
        };
        progress_.progress_monitor = [](j_common_ptr state) {
            if (self(state).state_.input_scan_number > most_scans)
                ERREXIT1(state, JERR_BAD_SCAN_SCRIPT, most_scans);
        };
    }
    ~Decoder() { jpeg_destroy_decompress(&state_); }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    Result<bw_image_header> read_header() {
        BW_CHECK(attempt([&] {
            jpeg_create_decompress(&state_);
            state_.progress = &progress_;
            jpeg_mem_src(&state_, file_.data(), static_cast<unsigned long>(file_.size()));
            jpeg_read_header(&state_, TRUE);
        }));
        return bw_image_header{state_.image_width, state_.image_height};
    }

    Status read_pixels(Pixels pixels) {
        if (state_.num_components == 4)
            return Error{"The image is a CMYK JPEG, which games do not read. Save it as RGB."};
        return attempt([&] {
            state_.out_color_space = JCS_EXT_RGBA;
            jpeg_start_decompress(&state_);
            while (state_.output_scanline < state_.output_height) {
                auto* row = reinterpret_cast<JSAMPROW>(
                    &pixels[std::size_t{state_.output_scanline} * state_.output_width]);
                jpeg_read_scanlines(&state_, &row, 1);
            }
        });
    }

private:
    static Decoder& self(j_common_ptr state) { return *static_cast<Decoder*>(state->client_data); }
    static void give_up(j_common_ptr state) { std::longjmp(self(state).failure_, 1); }

    /// The library fails by jumping out of `step`, so that must own nothing with a destructor.
    template <class Step>
    Status attempt(const Step& step) {
        if (setjmp(failure_) != 0)
            return last_error();
        step();
        return {};
    }

    Error last_error() {
        if (errors_.msg_code == JWRN_JPEG_EOF)
            return error_at(file_.size(), "The file is cut off: it ends before the image does.");
        char reason[JMSG_LENGTH_MAX];
        errors_.format_message(reinterpret_cast<j_common_ptr>(&state_), reason);
        return error_at(state_.src ? file_.size() - state_.src->bytes_in_buffer : 0,
                        std::string("The JPEG image cannot be read: ") + reason + ".");
    }

    Bytes file_;
    jpeg_decompress_struct state_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf failure_{};
};

Result<bw_image_header> read_header(std::string_view, Bytes start) {
    return Decoder(start).read_header();
}

Status decode(const ImageFile& file, ImageSink sink) {
    Decoder decoder(file.bytes);
    BW_TRY(header, decoder.read_header());
    if (std::uint64_t{header.width} * header.height > file.bytes.size() * most_pixels_a_byte)
        return too_short_for(file.bytes, header.width, header.height);
    BW_TRY(pixels, sink.allocate(header.width, header.height));
    return decoder.read_pixels(pixels);
}

constexpr ImageFormat jpg{"jpg jpeg", read_header, decode};

} // namespace
} // namespace bw

BW_MODULE("imagejpg", bw::provide_image<bw::jpg>("jpg"));
