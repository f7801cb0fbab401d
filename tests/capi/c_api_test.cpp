#include <array>
#include <gmock/gmock.h>
#include <lintel/lintel.h>
#include <map>
#include <string>
#include <thread>
#include <utility>

namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A result, copied out and freed.
struct Answer {
    explicit Answer(lintel_result* result) : status(lintel_result_status(result)), json(lintel_result_json(result)) {
        for (size_t index = 0; index < lintel_result_file_count(result); ++index) {
            files[lintel_result_file_name(result, index)].assign(lintel_result_file_data(result, index),
                                                                 lintel_result_file_size(result, index));
        }
        lintel_result_free(result);
    }

    lintel_status status;
    std::string json;
    std::map<std::string, std::string> files;
};

class CApi : public testing::Test {
protected:
    void TearDown() override {
        lintel_game_free(game);
        lintel_dungeon_free(dungeon);
    }

    Answer read(const std::string& text) {
        return Answer(lintel_dungeon_read(text.data(), text.size(), nullptr, &dungeon));
    }

    lintel_dungeon* dungeon = nullptr;
    lintel_game* game = nullptr;
};

constexpr const char* east = R"({"command_type": "move_party", "direction": "east"})";

TEST_F(CApi, AVerdictIsAnAnswerAndNoFailure) {
    ASSERT_EQ(read("#@.A.!#").status, LINTEL_OK);
    const Answer lacking(lintel_dungeon_check(dungeon, nullptr));
    EXPECT_EQ(lacking.status, LINTEL_OK);
    EXPECT_THAT(lacking.json, HasSubstr(R"("verdict":"invalid")"));
    EXPECT_THAT(Answer(lintel_dungeon_check(dungeon, R"({"have": ["a"]})")).json, HasSubstr(R"("verdict":"proven")"));
}

TEST_F(CApi, FixesAreAnAnswer) {
    ASSERT_EQ(read("#@.A.!#").status, LINTEL_OK);
    EXPECT_THAT(Answer(lintel_dungeon_fix(dungeon, nullptr)).json, HasSubstr(R"("sheet":"#@aA.!#")"));
    EXPECT_EQ(Answer(lintel_dungeon_fix(dungeon, R"({"have": ["a"]})")).json, R"({"fixes":[]})");
}

TEST_F(CApi, AFailedReadClearsTheHandleAndSaysWhere) {
    ASSERT_EQ(read("#@.!#").status, LINTEL_OK);
    lintel_dungeon* const first = dungeon;
    const Answer answer = read("format = 1\nname = oops\n");
    lintel_dungeon_free(first);
    EXPECT_EQ(answer.status, LINTEL_REFUSED);
    EXPECT_EQ(dungeon, nullptr);
    EXPECT_THAT(answer.json, AllOf(HasSubstr(R"("message":"2:)"), HasSubstr(R"("line":2)")));
}

TEST_F(CApi, ABrokenRuleIsTheDungeonsFault) {
    read("#@.7.!#");
    EXPECT_EQ(Answer(lintel_dungeon_export(dungeon, "svg", nullptr)).status, LINTEL_AT_FAULT);
    EXPECT_EQ(Answer(lintel_game_start(dungeon, nullptr, &game)).status, LINTEL_AT_FAULT);
}

TEST_F(CApi, BadOptionsAreRefusedByName) {
    EXPECT_THAT(Answer(lintel_dungeon_generate(R"({"flors": 2})", &dungeon)).json, HasSubstr(R"(mean \"floors\")"));
    for (const char* const options : {"{", "[]", "7", R"({"floors": "two"})", R"({"floors": 0})", R"({"seed": 1.5})",
                                      R"({"floors": 4294967297})", R"({"files": {"deck": 1}})"}) {
        EXPECT_EQ(Answer(lintel_dungeon_generate(options, &dungeon)).status, LINTEL_REFUSED) << options;
    }
}

TEST_F(CApi, NullPointersAreRefused) {
    read("#@.!#");
    lintel_dungeon* other = nullptr;
    for (lintel_result* const result :
         {lintel_dungeon_read(nullptr, 5, nullptr, &other), lintel_dungeon_read("#@!#", 4, nullptr, nullptr),
          lintel_dungeon_open(nullptr, nullptr, &other), lintel_dungeon_check(nullptr, nullptr),
          lintel_dungeon_export(dungeon, nullptr, nullptr), lintel_game_start(nullptr, nullptr, &game),
          lintel_game_load(nullptr, 5, &game), lintel_game_send(nullptr, east), lintel_game_save(nullptr)}) {
        const Answer answer(result);
        EXPECT_EQ(answer.status, LINTEL_REFUSED);
        EXPECT_THAT(answer.json, HasSubstr("is null"));
    }
}

TEST_F(CApi, ANullResultReadsAsAFailure) {
    EXPECT_EQ(Answer(nullptr).status, LINTEL_FAILED);
    EXPECT_EQ(lintel_result_file_data(nullptr, 0), nullptr);
}

TEST_F(CApi, AnExportKeepsItsZeroBytes) {
    ASSERT_EQ(Answer(lintel_dungeon_open("examples/softlock.toml", "", &dungeon)).status, LINTEL_OK);
    const Answer picture(lintel_dungeon_export(dungeon, "png", R"({"name": "pantry"})"));
    EXPECT_THAT(picture.files.at("pantry.png"), AllOf(testing::StartsWith("\x89PNG"), HasSubstr("IEND")));
}

TEST_F(CApi, AGameOutlivesItsDungeonAndGoesOnFromASave) {
    read("#@.!#");
    ASSERT_EQ(Answer(lintel_game_start(dungeon, R"({"seed": 7})", &game)).status, LINTEL_OK);
    lintel_dungeon_free(std::exchange(dungeon, nullptr));
    EXPECT_THAT(Answer(lintel_game_send(game, east)).json, HasSubstr(R"("accepted":true)"));

    const std::string save = Answer(lintel_game_save(game)).json;
    const std::string next = Answer(lintel_game_send(game, east)).json;
    lintel_game_free(game);
    ASSERT_EQ(Answer(lintel_game_load(save.data(), save.size(), &game)).status, LINTEL_OK);
    EXPECT_EQ(Answer(lintel_game_send(game, east)).json, next);
}

TEST_F(CApi, ThreadsShareADungeonAndPlayApart) {
    ASSERT_EQ(Answer(lintel_dungeon_generate(R"({"seed": 3, "floors": 1})", &dungeon)).json,
              R"({"seed":"3","warnings":[]})");
    const auto play = [&](std::string& record) {
        lintel_game* own = nullptr;
        record = Answer(lintel_dungeon_check(dungeon, nullptr)).json;
        lintel_result_free(lintel_game_start(dungeon, nullptr, &own));
        for (int turn = 0; turn < 20; ++turn) {
            record += Answer(lintel_game_send(own, east)).json;
        }
        record += Answer(lintel_game_save(own)).json;
        lintel_game_free(own);
    };
    std::array<std::string, 3> records;
    std::thread first(play, std::ref(records[0]));
    std::thread second(play, std::ref(records[1]));
    first.join();
    second.join();
    play(records[2]);
    EXPECT_THAT(records, testing::Each(AllOf(records[2], HasSubstr("lintel_save"))));
}

} // namespace
