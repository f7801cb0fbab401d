lintel_module(document USES base LIBRARIES nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus lintel_rapidjson)
