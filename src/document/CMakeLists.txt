lintel_module(document USES base LIBRARIES nlohmann_json::nlohmann_json lintel_toml lintel_rapidjson)
