// Numbers the distinct keys of some fixed length, as they arrive.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace proofsweeper::counter {

class Keys {
 public:
  using Word = std::uint64_t;

  void reset(int words, std::size_t expected) {
    words_ = words;
    size_ = 0;
    keys_.clear();
    table_.assign(std::bit_ceil(4 * expected + 8), -1);
  }

  int size() const { return size_; }
  const Word* operator[](int number) const { return &keys_[number * words_]; }

  // A key that is new gets the number that `size` gave before.
  int number(const Word* key) {
    if (static_cast<std::size_t>(size_) * 2 >= table_.size()) {
      table_.assign(table_.size() * 4, -1);
      for (int old = 0; old < size_; ++old) place((*this)[old]) = old;
    }
    int& entry = place(key);
    if (entry < 0) {
      entry = size_++;
      for (std::size_t i = 0; i < words_; ++i) keys_.push_back(key[i]);
    }
    return entry;
  }

 private:
  int& place(const Word* key) {
    Word hash = 0;
    for (std::size_t i = 0; i < words_; ++i) {
      hash = (std::rotl(hash, 29) ^ key[i] ^ key[i] >> 32) * 0x9E3779B97F4A7C15;
    }
    for (Word at = hash >> std::countl_zero<Word>(table_.size() - 1);; ++at) {
      int& entry = table_[at & (table_.size() - 1)];
      if (entry < 0) return entry;
      std::size_t same = 0;
      while (same < words_ && (*this)[entry][same] == key[same]) ++same;
      if (same == words_) return entry;
    }
  }

  std::size_t words_ = 1;
  int size_ = 0;
  std::vector<Word> keys_;
  std::vector<int> table_;
};

}  // namespace proofsweeper::counter
