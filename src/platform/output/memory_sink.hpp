// A sink whose files stay in memory.
#pragma once

#include <map>
#include <string>

#include "platform/output/sink.hpp"

namespace splinecast {

class MemorySink final : public Sink {
public:
    using Sink::open;
    OutputStream& open(const std::filesystem::path& file, Access access, Role role) override;
    void add_side_file(const std::filesystem::path& file, std::string_view bytes) override;
    void commit() override;
    void discard() noexcept override { open_.clear(); }

    /// The bytes of each file that has been committed.
    [[nodiscard]] const std::map<std::filesystem::path, std::string>& files() const { return committed_; }

private:
    class Buffer final : public OutputStream {
    public:
        void append(std::string_view bytes) override;
        [[nodiscard]] std::uint64_t size() const override { return appended_; }
        void reserve(std::uint64_t size) override;
        void write_at(std::uint64_t offset, std::string_view bytes) override;

        std::string contents;

    private:
        std::size_t appended_ = 0;
    };

    std::map<std::filesystem::path, Buffer> open_;
    std::map<std::filesystem::path, std::string> committed_;
};

}  // namespace splinecast
