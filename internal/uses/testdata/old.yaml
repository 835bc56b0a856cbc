name: toy
config: {variables: {region: {type: string}, zone: {type: string}}}
resources:
  toy:sky/kite:Kite: {inputProperties: {tail: {$ref: "#/types/toy:sky/Tail:Tail"}}}
  toy:sky/reel:Reel: {}
  toy:sky/quiet:Quiet: {}
  toy:sky/kiteID:KiteID: {inputProperties: {code: {type: string}}}
  toy:sky/peg:Peg: {aliases: [{type: "toy:old/stake:Stake"}], inputProperties: {depth: {type: number}}}
  toy:ground/reel:Reel: {inputProperties: {size: {type: number}}}
  toy:sea/v20310401:Sail: {inputProperties: {span: {type: number}}}
  toy:sea/v20310401:Mast: {inputProperties: {height: {type: number}}}
  toy:sea/v20320401:Sail: {}
  toy:sea/v20320401:Mast: {}
functions:
  toy:sky/getWind:getWind: {inputs: {properties: {at: {type: string}}}}
types:
  toy:sky/Tail:Tail: {type: object, properties: {length: {type: number}, tone: {type: string}}}
